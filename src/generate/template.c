#include "generate/template.h"

#include <string.h>

enum { NESTING_LIMIT = 16 };

typedef struct {
    Arena *arena;
    const TemplateValues *values;
    bool kept[NESTING_LIMIT + 1];
    int depth;
    const char *fault;
} Filler;

static const char *value_of(Filler *filler, const char *name, size_t length)
{
    for (; length && *name == ' '; length--)
        name++;
    while (length && name[length - 1] == ' ')
        length--;
    name = text_copy(filler->arena, name, length);
    ARRAY_EACH(value, filler->values)
        if (text_equal(value->name, name))
            return value->text ? value->text : "";
    filler->fault = text_format(filler->arena, "there is no value `%s`", name);
    return "";
}

static void follow(Filler *filler, const char *statement)
{
    bool negated = text_starts_with(statement, "if not ");
    if (text_starts_with(statement, "if ") && filler->depth < NESTING_LIMIT) {
        const char *name = statement + strlen(negated ? "if not " : "if ");
        filler->kept[++filler->depth] = (*value_of(filler, name, strcspn(name, "%")) != '\0') != negated;
    } else if (text_starts_with(statement, "else") && filler->depth) {
        filler->kept[filler->depth] = !filler->kept[filler->depth];
    } else if (text_starts_with(statement, "end") && filler->depth) {
        filler->depth--;
    } else {
        filler->fault =
            "expected `{% if NAME %}`, at most 16 deep, or an `{% else %}` or `{% end %}` after one";
    }
}

static const char *fill_line(Filler *filler, const char *line)
{
    Buffer filled = {.arena = filler->arena};
    for (const char *open, *close; (open = strstr(line, "{{")) && (close = strstr(open, "}}"));
         line = close + 2) {
        buffer_add_bytes(&filled, line, (size_t)(open - line));
        buffer_add(&filled, value_of(filler, open + 2, (size_t)(close - open - 2)));
    }
    buffer_add(&filled, line);
    while (filled.length && filled.bytes[filled.length - 1] == ' ')
        filled.bytes[--filled.length] = '\0';
    return buffer_text(&filled);
}

const char *template_fill(Arena *arena, const char *file, size_t first_line, const char *text,
                          const TemplateValues *values, Error *error)
{
    Filler filler = {arena, values, {true}};
    Buffer out = {.arena = arena};
    Strings lines = text_split(arena, text, '\n');
    bool blank_pending = false;
    for (size_t i = 0; i < lines.count; i++) {
        const char *line = lines.items[i], *first = line + strspn(line, " ");
        bool is_statement = text_starts_with(first, "{%"), kept = !is_statement;
        if (is_statement)
            follow(&filler, first + 2 + strspn(first + 2, " "));
        for (int depth = 1; depth <= filler.depth; depth++)
            kept &= filler.kept[depth];
        const char *filled = is_statement ? "" : fill_line(&filler, line);
        if (i + 1 == lines.count && filler.depth && !filler.fault)
            filler.fault = "an `{% if %}` has no `{% end %}`";
        if (filler.fault) {
            error_set(error, "%s:%zu: %s", file, first_line + i, filler.fault);
            return NULL;
        }
        blank_pending |= kept && !*line && out.length;
        if (kept && *filled) {
            buffer_format(&out, "%s%s\n", blank_pending ? "\n" : "", filled);
            blank_pending = false;
        }
    }
    return buffer_text(&out);
}
