/* A bad script yields findings; anything else that goes wrong yields an Error.
 * A function that can fail returns false or NULL and fills one in. */
#pragma once

#include "base/text.h"

typedef struct {
    char message[1024];
} Error;

/* Returns false, for `return error_set(...)`. */
bool error_set(Error *error, const char *format, ...) PRINTF_LIKE(2);
