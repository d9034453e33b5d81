/* File names as patch, git and code hosts want them. */
#pragma once

#include "base/text.h"

/* Without `./` or a doubled `/`, and relative to the working directory if the file lies under it. */
const char *path_for_report(Arena *arena, const char *name);
