/* The lines of source that a finding points at, with their underlines. */
#pragma once

#include "base/finding.h"

/* Terminal escapes; all empty where there is no colour. */
typedef struct {
    const char *strong, *frame, *help, *reset;
    const char *severity[SEVERITY_ERROR + 1];
} Palette;

/* How many cells the finding's line numbers need. */
int excerpt_margin(const Finding *finding);
/* Adds whole lines. However long a line of source is, this takes a bounded time. */
void excerpt_draw(Buffer *out, const Finding *finding, const Palette *palette);
