/* A finding as the protocol's Diagnostic. */
#pragma once

#include "lsp/document.h"

json_t *diagnostic_json(Arena *arena, const Document *document, const Finding *finding);
