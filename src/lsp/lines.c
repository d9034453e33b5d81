#include "lsp/lines.h"

struct Lines {
    const Source *file;
    Encoding encoding;
    ARRAY(uint32_t) starts;
    /* The last position given, from which the next is counted: one long line may hold many findings. */
    size_t last_line;
    uint32_t last_offset, last_character;
};

const char *encoding_name(Encoding encoding)
{
    static const char *const names[ENCODING_COUNT] = {"utf-16", "utf-8", "utf-32"};
    return names[encoding];
}

Lines *lines_create(Arena *arena, const Source *file, Encoding encoding)
{
    Lines *lines = ARENA_NEW(arena, Lines);
    *lines = (Lines){file, encoding};
    ARRAY_PUSH(arena, &lines->starts, 0);
    for (uint32_t at = 0; at < file->length; at++)
        if (file->text[at] == '\n' || (file->text[at] == '\r' && file->text[at + 1] != '\n'))
            ARRAY_PUSH(arena, &lines->starts, at + 1);
    return lines;
}

static uint32_t line_end(const Lines *lines, size_t line)
{
    if (line + 1 == lines->starts.count)
        return lines->file->length;
    uint32_t end = lines->starts.items[line + 1] - 1;
    return end > lines->starts.items[line] && lines->file->text[end - 1] == '\r' ? end - 1 : end;
}

/* The text came as JSON, so it is valid UTF-8 and each byte can be counted alone. */
static uint32_t units_of_byte(const Lines *lines, uint32_t offset)
{
    unsigned char byte = (unsigned char)lines->file->text[offset];
    if (lines->encoding == ENCODING_UTF8)
        return 1;
    if ((byte & 0xC0) == 0x80)
        return 0;
    return byte >= 0xF0 && lines->encoding == ENCODING_UTF16 ? 2 : 1;
}

static uint32_t character_start(const Lines *lines, uint32_t offset)
{
    while (offset && ((unsigned char)lines->file->text[offset] & 0xC0) == 0x80)
        offset--;
    return offset;
}

bool lines_offset(const Lines *lines, const json_t *position, uint32_t *offset)
{
    const json_t *row = json_object_get(position, "line"), *column = json_object_get(position, "character");
    json_int_t line = json_integer_value(row), units = json_integer_value(column);
    if (!json_is_integer(row) || !json_is_integer(column) || line < 0 || units < 0)
        return false;
    if (line >= (json_int_t)lines->starts.count) {
        *offset = lines->file->length;
        return true;
    }
    uint32_t at = lines->starts.items[line], end = line_end(lines, (size_t)line);
    while (at < end && (units -= units_of_byte(lines, at)) >= 0)
        at++;
    *offset = character_start(lines, at);
    return true;
}

bool lines_span(const Lines *lines, const json_t *range, Span *span)
{
    span->source = lines->file;
    return lines_offset(lines, json_object_get(range, "start"), &span->start) &&
           lines_offset(lines, json_object_get(range, "end"), &span->end) && span->start <= span->end;
}

json_t *lines_position(Lines *lines, uint32_t offset)
{
    size_t line = 0, beyond = lines->starts.count;
    while (beyond - line > 1) {
        size_t middle = (line + beyond) / 2;
        *(lines->starts.items[middle] <= offset ? &line : &beyond) = middle;
    }
    /* No position lies between CR and LF. */
    uint32_t end = line_end(lines, line);
    offset = character_start(lines, offset < end ? offset : end);
    if (line != lines->last_line) {
        lines->last_line = line;
        lines->last_offset = lines->starts.items[line];
        lines->last_character = 0;
    }
    while (lines->last_offset < offset)
        lines->last_character += units_of_byte(lines, lines->last_offset++);
    while (lines->last_offset > offset)
        lines->last_character -= units_of_byte(lines, --lines->last_offset);
    return json_pack("{sI sI}", "line", (json_int_t)line, "character", (json_int_t)lines->last_character);
}

json_t *lines_range(Lines *lines, Span span)
{
    json_t *start = lines_position(lines, span.start);
    return json_pack("{so so}", "start", start, "end", lines_position(lines, span.end));
}

json_t *lines_edit(Lines *lines, Span span, json_t *text)
{
    return json_pack("{so so}", "range", lines_range(lines, span), "newText", text);
}
