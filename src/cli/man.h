/* The man page, from the commands' own tables and the rules' pages. */
#pragma once

#include "base/arena.h"

void man_print(Arena *arena);
