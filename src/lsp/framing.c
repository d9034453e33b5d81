#include "lsp/framing.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define LENGTH_FIELD "content-length:"

/* The UTF-16 unit of a `\uXXXX` at `text`, or 0. */
static unsigned long escaped_unit(const char *text)
{
    char digits[5] = {0};
    if (text[0] != '\\' || text[1] != 'u' || strnlen(text, 6) < 6)
        return 0;
    memcpy(digits, text + 2, 4);
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtoul(digits, NULL, 16) : 0;
}

/* An editor that counts in UTF-16 can send half an emoji. That is valid JSON, but jansson refuses it. */
static void mend_lone_surrogates(char *text)
{
    while ((text = strchr(text, '\\')) && text[1]) {
        unsigned long unit = escaped_unit(text) & 0xFC00;
        bool is_pair = unit == 0xD800 && (escaped_unit(text + 6) & 0xFC00) == 0xDC00;
        if (!is_pair && (unit == 0xD800 || unit == 0xDC00))
            for (size_t i = 0; i < 4; i++)
                text[2 + i] = "FFFD"[i];
        text += is_pair ? 12 : 2;
    }
}

static Frame finish_body(Framer *framer)
{
    mend_lone_surrogates(framer->body);
    json_t *message = json_loadb(framer->body, framer->expected, JSON_DECODE_ANY | JSON_ALLOW_NUL, NULL);
    framer_release(framer);
    /* Its length may have been wrong, and what is left of it is no second fault. */
    framer->is_lost = !message;
    return (Frame){message ? FRAME_MESSAGE : FRAME_BAD_JSON, message};
}

/* The field may follow the remains of a broken message, so it is looked for at the end of the line. No JSON
 * text holds such a line, since a string cannot hold a line break. */
static void read_field(Framer *framer)
{
    const char *line = framer->line;
    size_t end = framer->line_length, field = strlen(LENGTH_FIELD);
    while (end && (line[end - 1] == ' ' || line[end - 1] == '\t'))
        end--;
    size_t digits = end;
    while (digits && line[digits - 1] >= '0' && line[digits - 1] <= '9')
        digits--;
    size_t name = digits;
    while (name && (line[name - 1] == ' ' || line[name - 1] == '\t'))
        name--;
    framer->in_header = true;
    if (digits == end || name < field || strncasecmp(line + name - field, LENGTH_FIELD, field) != 0)
        return;
    framer->has_length = true;
    framer->expected = 0;
    for (; digits < end && framer->expected <= MESSAGE_SIZE_LIMIT; digits++)
        framer->expected = framer->expected * 10 + (size_t)(line[digits] - '0');
}

static FrameKind finish_header(Framer *framer)
{
    if (framer->has_length && framer->expected <= MESSAGE_SIZE_LIMIT) {
        framer->arena = arena_create();
        framer->body = arena_alloc(framer->arena, framer->expected + 1);
        return FRAME_INCOMPLETE;
    }
    FrameKind fault = framer->has_length                      ? FRAME_TOO_LARGE
                      : framer->in_header && !framer->is_lost ? FRAME_BAD_HEADER
                                                              : FRAME_INCOMPLETE;
    *framer = (Framer){.is_lost = framer->is_lost || framer->in_header};
    return fault;
}

static FrameKind take_header_byte(Framer *framer, char byte)
{
    if (byte != '\n') {
        if (framer->line_length == sizeof framer->line) {
            framer->line_length /= 2;
            memmove(framer->line, framer->line + framer->line_length, framer->line_length);
        }
        framer->line[framer->line_length++] = byte;
        return FRAME_INCOMPLETE;
    }
    if (framer->line_length && framer->line[framer->line_length - 1] == '\r')
        framer->line_length--;
    if (!framer->line_length)
        return finish_header(framer);
    read_field(framer);
    framer->line_length = 0;
    return FRAME_INCOMPLETE;
}

Frame framer_take(Framer *framer, const char **next, const char *end)
{
    while (!framer->body && *next < end) {
        FrameKind kind = take_header_byte(framer, *(*next)++);
        if (kind != FRAME_INCOMPLETE)
            return (Frame){kind};
    }
    if (!framer->body)
        return (Frame){FRAME_INCOMPLETE};
    size_t missing = framer->expected - framer->received, available = (size_t)(end - *next);
    size_t taken = available < missing ? available : missing;
    memcpy(framer->body + framer->received, *next, taken);
    framer->received += taken;
    *next += taken;
    return taken == missing ? finish_body(framer) : (Frame){FRAME_INCOMPLETE};
}

void framer_release(Framer *framer)
{
    arena_destroy(framer->arena);
    *framer = (Framer){0};
}

void frame_write(FILE *stream, json_t *message)
{
    char *text = json_dumps(message, JSON_COMPACT);
    if (text)
        fprintf(stream, "Content-Length: %zu\r\n\r\n%s", strlen(text), text);
    fflush(stream);
    free(text);
    json_decref(message);
}
