/* Slurm's lists of hosts, such as `c[01-08,12],r[1-2]n[1-4],login`, counted and searched without being
 * expanded. */
#pragma once

#include "base/text.h"

typedef struct {
    int64_t first, last;
    int width; /* numbers are padded with zeros to this many digits */
} HostRange;

/* Literal text, then perhaps a pair of brackets. */
typedef struct {
    const char *prefix;
    ARRAY(HostRange) ranges;
} HostSegment;

typedef struct {
    ARRAY(HostSegment) segments;
} HostPattern;

typedef struct {
    ARRAY(HostPattern) patterns;
    int64_t count; /* a host that is named twice counts twice; stops at INT64_MAX */
} Hostlist;

/* Commas and blanks separate names. False for a bad range or bracket, or for more than 8 pairs in a name. */
bool hostlist_parse(Arena *arena, const char *text, Hostlist *list);
bool hostlist_contains(const Hostlist *list, const char *host);
/* Appends each distinct name, sorted. False, and nothing, if the list counts more than `limit`. */
bool hostlist_expand(Arena *arena, const Hostlist *list, int64_t limit, Strings *hosts);
