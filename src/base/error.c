#include "base/error.h"

#include <stdio.h>

bool error_set(Error *error, const char *format, ...)
{
    /* Through a copy, so that the old message may be one of the arguments. */
    Error formatted;
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(formatted.message, sizeof formatted.message, format, arguments);
    va_end(arguments);
    *error = formatted;
    return false;
}
