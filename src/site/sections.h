/* The loaders of a profile's sections, for site.c. Each accepts NULL for a section that is not there. */
#pragma once

#include "site/site.h"

typedef struct {
    Arena *arena;
    Site *site;
    bool compile_patterns; /* now, so that a bad one is refused with its line */
    Error *error;
} Loader;

bool section_load_platform(Loader *loader, const Node *section);
bool section_load_rules(Loader *loader, const Node *section);
/* The citation for a `source` entry, which holds a key of `sources` or an address. */
bool section_load_citation(const Loader *loader, const Node *source, const char **citation);
/* `note`, `warning` or `error`. */
bool section_load_severity(const Loader *loader, const Node *node, Severity *severity);
