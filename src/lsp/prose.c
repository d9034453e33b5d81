#include "lsp/prose.h"

#include "report/escape.h"

#include <ctype.h>
#include <string.h>

static bool is_markup(const char *text, size_t at)
{
    bool after_word = at && isalnum((unsigned char)text[at - 1]);
    if (text[at] == '_')
        return !after_word || !isalnum((unsigned char)text[at + 1]);
    /* A bare address becomes a link too. */
    if (text[at] == ':')
        return text[at + 1] == '/';
    return strchr("\\`*[]<>&~|#", text[at]) != NULL;
}

void prose_add(Prose *prose, const char *format, ...)
{
    Arena *arena = prose->buffer.arena;
    va_list arguments;
    va_start(arguments, format);
    const char *text = escape_for_terminal(arena, text_vformat(arena, format, arguments));
    va_end(arguments);
    for (size_t at = 0; text[at]; at++) {
        if (prose->markdown && is_markup(text, at))
            buffer_add_char(&prose->buffer, '\\');
        buffer_add_char(&prose->buffer, text[at]);
    }
}

void prose_code(Prose *prose, const char *text)
{
    Arena *arena = prose->buffer.arena;
    text = *text ? escape_for_terminal(arena, text) : "\"\"";
    if (!prose->markdown) {
        buffer_add(&prose->buffer, text);
        return;
    }
    size_t longest = 0, run = 0;
    for (const char *at = text; *at; at++) {
        run = *at == '`' ? run + 1 : 0;
        longest = run > longest ? run : longest;
    }
    char *fence = memset(arena_alloc(arena, longest + 2), '`', longest + 1);
    const char *padding = longest ? " " : "";
    buffer_format(&prose->buffer, "%s%s%s%s%s", fence, padding, text, padding, fence);
}

void prose_paragraph(Prose *prose)
{
    if (prose->buffer.length && !text_ends_with(buffer_text(&prose->buffer), "\n\n"))
        buffer_add(&prose->buffer, "\n\n");
}

void prose_section(Prose *prose)
{
    prose_paragraph(prose);
    if (prose->buffer.length)
        buffer_add(&prose->buffer, "---\n\n");
}

void prose_page(Prose *prose, const char *page)
{
    size_t length = strlen(page);
    buffer_add_bytes(&prose->buffer, page, length - text_ends_with(page, "\n"));
}
