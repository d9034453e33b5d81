/* A unified diff that `patch -p1` and `git apply` take. */
#pragma once

#include "base/source.h"

#include <stdio.h>

/* Named after `before`. Writes nothing if the texts are equal. */
void report_diff(FILE *stream, const Source *before, const Source *after);
