/* Writes the `# gpulint disable=` comment for a finding. */
#pragma once

#include "lsp/document.h"

/* One insertion: for the finding's line, or for the file where no comment can stand above that line. NULL if
 * neither silences it. */
const Fix *silence_finding(Arena *arena, const Document *document, const Finding *finding);
