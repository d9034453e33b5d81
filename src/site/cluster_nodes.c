/* Reads a profile's kinds of node, and which of them each partition holds. */
#include "job/hostlist.h"
#include "site/cluster_load.h"

static bool read_hosts(TableLoader *loader, const Node *node, const char **hosts, int64_t *count)
{
    Strings parts = {0};
    if (!node || !node_strings(loader->arena, node, &parts, loader->error))
        return !node;
    *hosts = strings_join(loader->arena, &parts, ",");
    Hostlist list = {0};
    if (!hostlist_parse(loader->arena, *hosts, &list))
        return node_fail(node, loader->error, "`%s` is no host list such as `c[01-08],g1`", *hosts);
    *count = list.count;
    return true;
}

static bool read_positive(TableLoader *loader, const Node *entry, const char *key, int64_t *number)
{
    const Node *node = node_get(entry, key);
    return table_read_amount(loader, node, UNIT_COUNT, number) &&
           (!node || *number > 0 || node_fail(node, loader->error, "`%s` must be at least 1", key));
}

static bool read_processors(TableLoader *loader, const Node *entry, Hardware *kind)
{
    if (!read_positive(loader, entry, "cpus", &kind->cpus) ||
        !read_positive(loader, entry, "sockets", &kind->sockets) ||
        !read_positive(loader, entry, "cores", &kind->cores) ||
        !read_positive(loader, entry, "threads", &kind->threads_per_core))
        return false;
    bool threads_known = kind->threads_per_core != UNBOUNDED;
    if (!node_get(entry, "cpus"))
        kind->cpus = amount_multiply(kind->cores, threads_known ? kind->threads_per_core : 1);
    if (!node_get(entry, "cores") && kind->cpus != UNBOUNDED)
        kind->cores = amount_divide_up(kind->cpus, threads_known ? kind->threads_per_core : 1);
    return true;
}

static bool read_gpus(TableLoader *loader, const Node *node, Hardware *kind)
{
    if (!node || node->kind != NODE_MAP)
        return table_read_amount(loader, node, UNIT_COUNT, &kind->gpus);
    ARRAY_EACH(entry, &node->children) {
        Stock type = {.name = entry->key};
        if (!table_read_amount(loader, entry, UNIT_COUNT, &type.amount))
            return false;
        kind->gpus = amount_add(kind->gpus, type.amount);
        ARRAY_PUSH(loader->arena, &kind->gpu_types, type);
    }
    return true;
}

bool table_read_kind(TableLoader *loader, const Node *entry, Hardware *kind)
{
    Arena *arena = loader->arena;
    *kind = (Hardware){.name = entry->key};
    kind->count = kind->cpus = kind->sockets = kind->cores = kind->threads_per_core = UNBOUNDED;
    kind->memory_bytes = kind->tmp_bytes = kind->gpu_memory_bytes = UNBOUNDED;
    kind->features_known = node_get(entry, "features") || loader->cluster->complete[LIST_FEATURES];
    return table_expect_entry(loader, entry,
                              "hosts count cpus sockets cores threads memory tmp gpus gpu_memory "
                              "gpu_aliases gres features resources") &&
           read_hosts(loader, node_get(entry, "hosts"), &kind->hosts, &kind->count) &&
           table_read_amount(loader, node_get(entry, "count"), UNIT_COUNT, &kind->count) &&
           read_processors(loader, entry, kind) &&
           table_read_amount(loader, node_get(entry, "memory"), UNIT_BYTES, &kind->memory_bytes) &&
           table_read_amount(loader, node_get(entry, "tmp"), UNIT_BYTES, &kind->tmp_bytes) &&
           read_gpus(loader, node_get(entry, "gpus"), kind) &&
           table_read_amount(loader, node_get(entry, "gpu_memory"), UNIT_BYTES, &kind->gpu_memory_bytes) &&
           node_strings(arena, node_get(entry, "gpu_aliases"), &kind->gpu_aliases, loader->error) &&
           table_read_stocks(loader, node_get(entry, "gres"), &kind->gres) &&
           node_strings(arena, node_get(entry, "features"), &kind->features, loader->error) &&
           table_read_settings(loader, node_get(entry, "resources"), &kind->resources);
}

/* `share`, if given, says which nodes of the kind: `all`, a number or a host list. */
static bool add_group(TableLoader *loader, const Node *node, const char *name, const Node *share,
                      Partition *partition)
{
    const Hardware *kind = cluster_kind(loader->cluster, name);
    if (!kind)
        return table_fail_reference(loader, node, name, "nodes", &loader->cluster->kind_index);
    NodeGroup group = {kind, kind->hosts, kind->count};
    if (share && !text_equal_any_case(share->text, "all") && !text_to_number(share->text, &group.count) &&
        !read_hosts(loader, share, &group.hosts, &group.count))
        return false;
    if (group.count > 0)
        ARRAY_PUSH(loader->arena, &partition->groups, group);
    return true;
}

bool table_read_groups(TableLoader *loader, const Node *node, Partition *partition)
{
    if (!node || text_equal_any_case(node->text, "unknown"))
        return true;
    partition->nodes_known = true;
    if (node->kind == NODE_MAP) {
        ARRAY_EACH(entry, &node->children)
            if (!add_group(loader, entry, entry->key, entry, partition))
                return false;
        return true;
    }
    Strings names = {0};
    if (text_equal_any_case(node->text, "all"))
        ARRAY_EACH(kind, &loader->cluster->kinds)
            ARRAY_PUSH(loader->arena, &names, kind->name);
    else if (!node_strings(loader->arena, node, &names, loader->error))
        return false;
    ARRAY_EACH(name, &names)
        if (!add_group(loader, node, *name, NULL, partition))
            return false;
    return true;
}
