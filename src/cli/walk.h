/* The files under the paths that the user named, one at a time and in a stable order. It holds only the
 * listings of the folders that it is in. */
#pragma once

#include "config/resolver.h"

typedef struct {
    const char *path;
    bool named;          /* by the user, rather than found in a folder */
    const char *trouble; /* why a folder could not be listed; or NULL */
} WalkEntry;

typedef struct Walk Walk;

/* The resolver knows what is excluded. Named paths are excluded only if `exclude_named`. */
Walk *walk_create(const Strings *paths, Resolver *resolver, bool exclude_named);
/* The entry's texts go into the arena. False at the end. */
bool walk_next(Walk *walk, Arena *arena, WalkEntry *entry);
void walk_destroy(Walk *walk);

/* Whether a file that was found in a folder is worth reading whole, by its name and its first bytes. One that
 * cannot be opened is, so that the failure is reported. */
bool walk_may_hold_job(const char *path);
