/* Scripts are bytes, and mostly UTF-8. A byte that is not counts as one character. */
#pragma once

#include "base/text.h"

enum { UTF8_REPLACEMENT = 0xFFFD };

/* The character at `text`, of at most `available` (>= 1) bytes. Returns how many it takes. */
size_t utf8_decode(const char *text, size_t available, uint32_t *code_point);
size_t utf8_count(const char *text, size_t length);
/* The text with U+FFFD in place of each invalid byte, as JSON needs. */
const char *utf8_repair(Arena *arena, const char *text);
