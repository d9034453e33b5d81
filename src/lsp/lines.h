/* Byte offsets to and from the protocol's positions, whose lines start at 0 and also end at a lone CR. */
#pragma once

#include "base/source.h"

#include <jansson.h>

typedef enum { ENCODING_UTF16, ENCODING_UTF8, ENCODING_UTF32, ENCODING_COUNT } Encoding;

typedef struct Lines Lines;

/* As in the protocol: "utf-16". */
const char *encoding_name(Encoding encoding);

Lines *lines_create(Arena *arena, const Source *file, Encoding encoding);
/* False for what is no position. One past the end of a line or of the file stands for that end. */
bool lines_offset(const Lines *lines, const json_t *position, uint32_t *offset);
bool lines_span(const Lines *lines, const json_t *range, Span *span);
json_t *lines_position(Lines *lines, uint32_t offset);
/* The span lies in the file. */
json_t *lines_range(Lines *lines, Span span);
/* A TextEdit, which takes over `text`. */
json_t *lines_edit(Lines *lines, Span span, json_t *text);
