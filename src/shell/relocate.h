/* Copies parsed syntax to the place where the same text stands in another source. Only shell/ needs this. */
#pragma once

#include "shell/syntax.h"

typedef struct {
    Arena *arena;
    const Source *source; /* the new one */
    int64_t shift;        /* from an old offset to the new */
} Relocation;

Span relocate_span(const Relocation *to, Span span);
/* The copy refers to nothing in the original's arena. */
Statement *relocate_statement(const Relocation *to, const Statement *statement);
