/* Files built into the program: rules/NAME.yaml, docs/rules/NAME.md, templates/ and completions/. */
#pragma once

#include <stddef.h>

typedef struct {
    const char *path; /* from the project's root */
    const char *text; /* ends in NUL */
    size_t length;
} EmbeddedFile;

/* Written by scripts/embed. Sorted within each folder; the last entry has no path. */
extern const EmbeddedFile embedded_files[];

/* Or NULL. */
const EmbeddedFile *embedded_find(const char *path);
