#include "base/quote.h"

#include <string.h>

static bool has_control_character(const char *text)
{
    for (; *text; text++)
        if ((unsigned char)*text < ' ' || *text == '\x7F')
            return true;
    return false;
}

const char *quote_for_shell(Arena *arena, const char *text)
{
    static const char plain[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-+=.,:/@%";
    if (*text && !text[strspn(text, plain)])
        return text;
    /* A line break is written as an escape, so that no line of the word can pass for a directive. */
    bool escapes = has_control_character(text);
    Buffer quoted = {.arena = arena};
    buffer_add(&quoted, escapes ? "$'" : "'");
    for (; *text; text++) {
        if (escapes && ((unsigned char)*text < ' ' || strchr("'\\\x7F", *text)))
            buffer_format(&quoted, "\\%03o", (unsigned char)*text);
        else if (*text == '\'')
            buffer_add(&quoted, "'\\''");
        else
            buffer_add_char(&quoted, *text);
    }
    buffer_add_char(&quoted, '\'');
    return buffer_text(&quoted);
}

const char *quote_words(Arena *arena, const Strings *words)
{
    Strings quoted = {0};
    ARRAY_EACH(word, words)
        ARRAY_PUSH(arena, &quoted, quote_for_shell(arena, *word));
    return strings_join(arena, &quoted, " ");
}
