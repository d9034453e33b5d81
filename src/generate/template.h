/* The recipes' language: `{{name}}` is a value, and `{% if name %}`, `{% if not name %}`, `{% else %}`
 * and `{% end %}`, each on a line of its own, keep or drop lines. A value is true unless it is empty. */
#pragma once

#include "base/error.h"

typedef struct {
    const char *name, *text;
} TemplateValue;

typedef ARRAY(TemplateValue) TemplateValues;

/* A line that holds only an empty value is dropped, and blank lines never double. Values are not read
 * again. `first_line` numbers the text's first line, for messages. */
const char *template_fill(Arena *arena, const char *file, size_t first_line, const char *text,
                          const TemplateValues *values, Error *error);
