/* Writing a user's file so that it is whole whatever happens. */
#pragma once

#include "base/error.h"

/* Replaces the content of an existing file, through any symbolic links, and keeps its mode and group.
 * On failure the file is as it was. */
bool save_over(Arena *arena, const char *path, const char *text, size_t length, Error *error);
