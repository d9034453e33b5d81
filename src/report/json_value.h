/* JSON values from gpulint's own. */
#pragma once

#include "base/text.h"

#include <jansson.h>
#include <stdio.h>

/* A string with any invalid UTF-8 repaired; null for NULL. */
json_t *json_value_text(Arena *arena, const char *text);
/* Writes the value, on a line of its own, as item `index` of an open array, and frees it. */
void json_value_write_item(FILE *stream, json_t *value, size_t index);
