/* "Did you mean": the one candidate that a word is a plausible slip for. */
#pragma once

#include "base/text.h"

/* Insertions, deletions, replacements and swaps of neighbours; case is ignored, and `_` equals `-`.
 * Words over 64 bytes are SIZE_MAX apart. */
size_t suggest_distance(const char *a, const char *b);

/* Start with (Suggester){.word = word}, offer each candidate, then ask for the result. */
typedef struct {
    const char *word, *best;
    size_t distance;
    bool tied;
} Suggester;

void suggest_offer(Suggester *suggester, const char *candidate);
/* NULL when no candidate is near enough for the word's length, or when two are equally near. */
const char *suggest_result(const Suggester *suggester);
const char *suggest_from(const char *word, const Strings *candidates);
