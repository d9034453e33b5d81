/* The least that a linter built on tree-sitter can do: read each file and parse it. */
#include <fcntl.h>
#include <stdio.h>
#include <tree_sitter/api.h>
#include <unistd.h>

const TSLanguage *tree_sitter_bash(void);

int main(int argc, char **argv)
{
    static char text[4 << 20];
    TSParser *parser = ts_parser_new();
    ts_parser_set_language(parser, tree_sitter_bash());
    for (int i = 1; i < argc; i++) {
        int descriptor = open(argv[i], O_RDONLY);
        ssize_t length = descriptor < 0 ? -1 : read(descriptor, text, sizeof text);
        if (length < 0) {
            perror(argv[i]);
            return 2;
        }
        close(descriptor);
        ts_tree_delete(ts_parser_parse_string(parser, NULL, text, (uint32_t)length));
    }
    ts_parser_delete(parser);
    return 0;
}
