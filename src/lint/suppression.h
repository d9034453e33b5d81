/* `# gpulint disable=RULE,...` and `# gpulint disable-file=RULE,...`. */
#pragma once

#include "lint/lint.h"

/* Drops the findings that the file's comments silence, and adds one for each name that silences none. */
void suppression_apply(Arena *arena, const Source *file, const LintSettings *settings, Findings *findings);
