/* A job script for another scheduler or another site. Comments and the body stay, but for the schedulers'
 * own variables. What has no equivalent stays as a marked comment, and is reported. */
#pragma once

#include "base/error.h"
#include "site/site.h"

typedef struct {
    const char *text;
    Findings losses; /* in the original */
} Conversion;

/* `target` may be unknown, for the site's scheduler or else the other one. `site` may be NULL. */
bool convert_script(Arena *arena, const Source *source, Scheduler target, const Site *site,
                    Conversion *conversion, Error *error);
