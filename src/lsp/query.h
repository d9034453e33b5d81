/* The requests about a place in a document. Each returns its result. */
#pragma once

#include "lsp/document.h"

typedef struct {
    Arena *arena; /* lasts for the request */
    const Document *document;
    const json_t *params;
    Span span;     /* the request's range, or its position */
    bool markdown; /* the editor renders it in hovers */
} Query;

#define FIX_ALL_KIND "source.fixAll.gpulint"

json_t *answer_code_action(const Query *query);
json_t *answer_completion(const Query *query);
json_t *answer_hover(const Query *query);
json_t *answer_inlay_hint(const Query *query);
