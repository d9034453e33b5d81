/* A job script from a request: the first plan in which the linter finds no error or warning. */
#pragma once

#include "generate/recipe.h"

/* The recipe for a user who names none. */
const char *new_default_recipe(const Request *request);
/* NULL if the request is impossible; the error then has the limit and what would fit. */
const char *new_script(Arena *arena, const Recipe *recipe, Request request, Error *error);
