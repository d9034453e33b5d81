/* tree-sitter's memory comes from an arena. That is quicker than malloc, and tells what a parse has cost. */
#pragma once

#include "base/arena.h"

/* What this thread's tree-sitter allocates from now on lasts until the result is destroyed. */
Arena *allocator_open(void);
