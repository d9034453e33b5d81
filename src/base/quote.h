/* Users' text as one word of shell, whatever it holds. */
#pragma once

#include "base/text.h"

/* Unchanged if it needs no quotes. */
const char *quote_for_shell(Arena *arena, const char *text);
const char *quote_words(Arena *arena, const Strings *words);
