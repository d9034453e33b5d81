/* The values that a site's profile or the user's configuration has to offer. */
#include "lsp/completion.h"

#include "report/site_text.h"

static void add_partitions(Completion *completion, bool suggested)
{
    const Cluster *cluster = &completion->site->cluster;
    ARRAY_EACH(partition, &cluster->partitions) {
        PartitionState state = partition->state;
        bool takes_jobs =
            state != PARTITION_CLOSED && state != PARTITION_ROUTED && state != PARTITION_RENAMED;
        if (takes_jobs && suggested == (partition->suggested && state == PARTITION_OPEN))
            completion_add_value(completion, partition->name,
                                 text_format(completion->arena, "%s%s",
                                             partition == cluster->default_partition ? "the default; " : "",
                                             report_partition_limits(completion->arena, partition)));
    }
}

void complete_partitions(Completion *completion)
{
    if (!completion->site)
        return;
    add_partitions(completion, true);
    add_partitions(completion, false);
}

void complete_qos(Completion *completion)
{
    if (!completion->site)
        return;
    ARRAY_EACH(qos, &completion->site->cluster.qos)
        completion_add_value(completion, qos->name, report_bounds(completion->arena, &qos->bounds));
}

/* The first kind of node that has such GPUs or such a feature, as an example; or NULL. */
static const char *hardware_with(const Completion *completion, const char *name)
{
    ARRAY_EACH(kind, &completion->site->cluster.kinds)
        if (stocks_find(&kind->gpu_types, name) || strings_contain(&kind->gpu_aliases, name) ||
            strings_contain(&kind->features, name))
            return text_format(completion->arena, "as on %s: %s", kind->name,
                               report_hardware(completion->arena, kind));
    return NULL;
}

static void add_names(Completion *completion, NameList list, const char *prefix)
{
    if (!completion->site)
        return;
    Strings names = cluster_names(completion->arena, &completion->site->cluster, list);
    ARRAY_EACH(name, &names)
        completion_add_value(completion, text_format(completion->arena, "%s%s", prefix, *name),
                             hardware_with(completion, *name));
}

void complete_gpu_types(Completion *completion, const char *prefix)
{
    add_names(completion, LIST_GPU_TYPES, prefix);
}

void complete_names(Completion *completion, NameList list)
{
    add_names(completion, list, "");
}

void complete_accounts(Completion *completion)
{
    const ConfigChain *chain = &completion->query->document->settings.configs;
    for (size_t i = 0; i < chain->count; i++)
        if (chain->items[i]->new_defaults.account)
            completion_add_value(completion, chain->items[i]->new_defaults.account,
                                 text_format(completion->arena, "from %s", chain->items[i]->file));
}
