/* Running one of the scheduler's own listing commands, for `site import`. */
#pragma once

#include "base/error.h"
#include "base/source.h"

enum { CAPTURE_SIZE_LIMIT = 64 * 1024 * 1024 };

/* Its standard output. NULL if it is not installed, fails, or takes longer than `seconds`. */
const Source *capture_output(Arena *arena, const char *const *command, int seconds, Error *error);
