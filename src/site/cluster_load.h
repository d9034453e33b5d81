/* What the files that read a profile's tables share. A NULL node is an entry that is not there, and
 * leaves the result alone. */
#pragma once

#include "site/cluster.h"

typedef struct {
    Arena *arena;
    Cluster *cluster;
    Error *error;
} TableLoader;

/* An amount, or `unknown`, which is UNBOUNDED. */
bool table_read_amount(TableLoader *loader, const Node *node, MeasureUnit unit, int64_t *amount);
/* `{name: amount}`, in front of what `stocks` already holds. */
bool table_read_stocks(TableLoader *loader, const Node *map, Stocks *stocks);
/* `{name: value or list}`, likewise. */
bool table_read_settings(TableLoader *loader, const Node *map, Settings *settings);
/* The `min` and `max` of `owner`, over what `bounds` already holds. */
bool table_read_bounds(TableLoader *loader, const Node *owner, Bounds *bounds);
/* The `default` of `owner`, likewise. */
bool table_read_defaults(TableLoader *loader, const Node *owner, Partition *partition);
/* A map with these keys, or an entry with nothing after its name. */
bool table_expect_entry(TableLoader *loader, const Node *entry, const char *keys);
/* "`name` is not under `table`", with the nearest name that is. Returns false. */
bool table_fail_reference(TableLoader *loader, const Node *node, const char *name, const char *table,
                          const NameIndex *index);

bool table_read_kind(TableLoader *loader, const Node *entry, Hardware *kind);
/* A partition's `nodes`, once the kinds are read. */
bool table_read_groups(TableLoader *loader, const Node *node, Partition *partition);
