/* A site's profile for people to read. The texts are safe for a terminal. */
#pragma once

#include "site/site.h"

const char *report_site_text(Arena *arena, const Site *site);
/* One line each: "up to 2 days, 4 nodes", "28 CPUs, 768 GiB, 4 GPUs". */
const char *report_partition_limits(Arena *arena, const Partition *partition);
const char *report_bounds(Arena *arena, const Bounds *bounds);
const char *report_hardware(Arena *arena, const Hardware *kind);
/* A site rule's message or help, away from any script that would fill in its `{1}`. */
const char *report_rule_text(Arena *arena, const char *text);
