/* The wrong and right examples that a profile's rules carry. */
#pragma once

#include "site/site.h"

/* A message, with its file and line, for each example that does not hold and each name of no rule. */
Strings examples_run(Arena *arena, const Site *site, size_t *count);
