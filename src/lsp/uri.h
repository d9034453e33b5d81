/* Documents are named by URIs. */
#pragma once

#include "base/text.h"

/* The path of a `file:` URI on this machine; NULL for any other, such as `untitled:Untitled-1`. */
const char *uri_path(Arena *arena, const char *uri);
