/* A plan and a recipe as text. Every value of the user's is quoted so that it stays text. */
#pragma once

#include "generate/recipe.h"

/* The job script, or for an interactive recipe the command with its advice. */
const char *script_write(Arena *arena, const Recipe *recipe, const Plan *plan, Error *error);
/* The submit command of an interactive plan. */
const char *script_interactive_command(Arena *arena, const Recipe *recipe, const Plan *plan);
