#include "site/import/import.h"

#include "base/units.h"
#include "job/hostlist.h"
#include "sched/slurm/values.h"
#include "sched/token.h"

#include <string.h>

static int64_t number(const Record *record, const char *key)
{
    int64_t value = 0;
    const char *text = record_get(record, key);
    return text && text_scan_number(&text, &value) ? value : 0;
}

/* NULL for 0, which stands for "not set". */
static const char *amount(Arena *arena, int64_t value, const char *unit)
{
    return value > 0 ? text_format(arena, "%lld%s", (long long)value, unit) : NULL;
}

static const char *duration(Arena *arena, const char *text)
{
    int64_t seconds = 0;
    if (!text || !slurm_parse_time(text, &seconds))
        return NULL;
    return seconds == UNBOUNDED  ? "unlimited"
           : seconds % DAY == 0  ? amount(arena, seconds / DAY, "d")
           : seconds % HOUR == 0 ? amount(arena, seconds / HOUR, "h")
                                 : amount(arena, seconds / MINUTE, "m");
}

/* `gpu:a100:4(S:0-1),nvme:no_consume:3600`. Returns the first GPU type, or NULL. */
static const char *describe_gres(Arena *arena, const char *text, Strings *map)
{
    Buffer plain = {.arena = arena};
    for (; *text; text += strcspn(text, ")"), text += *text == ')') {
        buffer_add_bytes(&plain, text, strcspn(text, "("));
        text += strcspn(text, "(");
    }
    Strings items = text_split(arena, token_replace(arena, buffer_text(&plain), ":no_consume", ""), ','),
            types = {0}, others = {0};
    SlurmResources resources = {0};
    ARRAY_EACH(item, &items)
        slurm_parse_gres(arena, *item, 0, &resources);
    const char *label = NULL;
    int64_t untyped = 0;
    ARRAY_EACH(resource, &resources) {
        int64_t total = 0;
        for (size_t i = 0; i < resources.count && i < 64; i++)
            if (text_equal(resources.items[i].name, resource->name) &&
                (resources.items[i].type == resource->type ||
                 text_equal(resources.items[i].type, resource->type)))
                total = amount_add(total, resources.items[i].count);
        if (!text_equal(resource->name, "gpu"))
            import_pair(arena, &others,
                        resource->type ? text_format(arena, "%s:%s", resource->name, resource->type)
                                       : resource->name,
                        amount(arena, total, ""));
        else if (resource->type)
            import_pair(arena, &types, resource->type, amount(arena, total, ""));
        else
            untyped = total;
        label = label || !text_equal(resource->name, "gpu") ? label : resource->type ? resource->type : "gpu";
    }
    import_pair(arena, map, "gpus", types.count ? import_map(arena, &types) : amount(arena, untyped, ""));
    import_pair(arena, map, "gres", import_map(arena, &others));
    return label;
}

static NodeDraft describe_node(Arena *arena, const Record *node)
{
    Strings map = {0};
    int64_t threads = number(node, "ThreadsPerCore"),
            cores = amount_multiply(number(node, "Sockets"), number(node, "CoresPerSocket"));
    const char *features = record_get(node, "AvailableFeatures"), *gres = record_get(node, "Gres");
    int64_t usable = number(node, "CPUEfctv")
                         ? number(node, "CPUEfctv")
                         : number(node, "CPUTot") - amount_multiply(number(node, "CoreSpecCount"), threads);
    import_pair(arena, &map, "cpus", amount(arena, usable, ""));
    import_pair(arena, &map, "sockets", amount(arena, number(node, "Sockets"), ""));
    import_pair(arena, &map, "cores", amount(arena, cores, ""));
    import_pair(arena, &map, "threads", amount(arena, threads, ""));
    import_pair(arena, &map, "memory",
                amount(arena, number(node, "RealMemory") - number(node, "MemSpecLimit"), "M"));
    import_pair(arena, &map, "tmp",
                !record_get(node, "TmpDisk") ? NULL
                : number(node, "TmpDisk")    ? amount(arena, number(node, "TmpDisk"), "M")
                                             : "0");
    const char *label = gres ? describe_gres(arena, gres, &map) : NULL;
    import_pair(arena, &map, "features",
                import_list(arena, features ? features : record_get(node, "Features")));
    return (NodeDraft){node->name, label ? label : "cpu", strings_join(arena, &map, ", "), node};
}

typedef struct {
    Hostlist hosts;
    bool has_all;
} Members;

static bool belongs(const char *host, const Record *node, const void *context)
{
    const Members *members = context;
    (void)node;
    return members->has_all || hostlist_contains(&members->hosts, host);
}

/* The memory figures, and `JobDefaults`, of a partition or of the whole cluster. */
static void add_figures(Arena *arena, const Record *record, Strings *most, Strings *defaults)
{
    import_pair(arena, most, "memory_per_cpu", amount(arena, number(record, "MaxMemPerCPU"), "M"));
    import_pair(arena, most, "memory_per_node", amount(arena, number(record, "MaxMemPerNode"), "M"));
    import_pair(arena, defaults, "memory_per_cpu", amount(arena, number(record, "DefMemPerCPU"), "M"));
    import_pair(arena, defaults, "memory_per_node", amount(arena, number(record, "DefMemPerNode"), "M"));
    Strings items =
        text_split(arena, record_get(record, "JobDefaults") ? record_get(record, "JobDefaults") : "", ',');
    ARRAY_EACH(item, &items) {
        int64_t value = 0;
        const char *equals = strchr(*item, '=');
        if (equals && text_to_number(equals + 1, &value) && text_starts_with(*item, "DefCpuPerGPU"))
            import_pair(arena, defaults, "cpus_per_gpu", amount(arena, value, ""));
        else if (value && text_starts_with(*item, "DefMemPerGPU"))
            import_pair(arena, defaults, "memory_per_gpu", amount(arena, value, "M"));
    }
}

static const Record *find(const Records *records, const char *name)
{
    ARRAY_EACH(record, records)
        if (text_equal(record->name, name))
            return record;
    return NULL;
}

static const char *state_of(const Record *partition)
{
    const char *state = record_get(partition, "State"), *groups = record_get(partition, "AllowGroups"),
               *accounts = record_get(partition, "AllowAccounts");
    if (text_in(state, "DOWN DRAIN INACTIVE") || text_equal(record_get(partition, "RootOnly"), "YES"))
        return text_equal(state, "DOWN") ? "down" : "closed";
    if (text_equal(record_get(partition, "ReqResv"), "YES"))
        return "reserved";
    /* Accounts have sub-accounts, which the listing does not show. */
    return (groups && !text_equal(groups, "ALL")) || (accounts && !text_equal(accounts, "ALL")) ? "restricted"
                                                                                                : NULL;
}

static const char *known_qos(Arena *arena, const Inventory *inventory, const char *list)
{
    Strings names = text_split(arena, list ? list : "", ','), known = {0};
    ARRAY_EACH(name, &names)
        if (find(&inventory->of[RECORD_QOS], *name))
            ARRAY_PUSH(arena, &known, *name);
    return known.count ? import_list(arena, strings_join(arena, &known, ",")) : NULL;
}

static void write_partition(Buffer *out, const Inventory *inventory, const NodeKindDrafts *kinds,
                            const Record *partition)
{
    Arena *arena = out->arena;
    Strings map = {0}, most = {0}, least = {0}, defaults = {0};
    const char *hosts = record_get(partition, "Nodes"), *qos = record_get(partition, "QoS");
    Members members = {.has_all = text_equal(hosts, "ALL")};
    bool listed = hosts && hostlist_parse(arena, hosts, &members.hosts);
    import_pair(arena, &map, "nodes", listed ? import_members(arena, kinds, belongs, &members) : "unknown");
    import_pair(arena, &most, "time", duration(arena, record_get(partition, "MaxTime")));
    import_pair(arena, &most, "nodes", amount(arena, number(partition, "MaxNodes"), ""));
    import_pair(arena, &most, "cpus_per_node", amount(arena, number(partition, "MaxCPUsPerNode"), ""));
    import_pair(arena, &least, "nodes",
                number(partition, "MinNodes") > 1 ? amount(arena, number(partition, "MinNodes"), "") : NULL);
    import_pair(arena, &defaults, "time", duration(arena, record_get(partition, "DefaultTime")));
    add_figures(arena, partition, &most, &defaults);
    import_pair(arena, &map, "max", import_map(arena, &most));
    import_pair(arena, &map, "min", import_map(arena, &least));
    import_pair(arena, &map, "default", import_map(arena, &defaults));
    import_pair(arena, &map, "exclusive",
                text_equal(record_get(partition, "OverSubscribe"), "EXCLUSIVE") ||
                        text_equal(record_get(partition, "Exclusive"), "NODE")
                    ? "true"
                    : NULL);
    import_pair(arena, &map, "partition_qos",
                find(&inventory->of[RECORD_QOS], qos) ? import_quote(arena, qos) : NULL);
    import_pair(arena, &map, "allow_qos", known_qos(arena, inventory, record_get(partition, "AllowQos")));
    import_pair(arena, &map, "deny_qos", known_qos(arena, inventory, record_get(partition, "DenyQos")));
    import_pair(arena, &map, "deny_accounts", import_list(arena, record_get(partition, "DenyAccounts")));
    import_pair(arena, &map, "state", state_of(partition));
    import_pair(arena, &map, "suggest", text_equal(record_get(partition, "Hidden"), "YES") ? "false" : NULL);
    buffer_format(out, "  %s: %s\n", import_quote(arena, partition->name), import_map(arena, &map));
}

/* `cpu=32,gres/gpu=4,mem=100G` */
static void add_tres(Arena *arena, const char *list, const char *suffix, Strings *figures)
{
    static const char *const names[][2] = {
        {"cpu", "cpus"}, {"gres/gpu", "gpus"}, {"mem", "memory"}, {"node", "nodes"}};
    Strings items = text_split(arena, list ? list : "", ',');
    ARRAY_EACH(item, &items) {
        Strings sides = text_split(arena, *item, '=');
        int64_t value = 0;
        for (size_t i = 0; i < COUNT_OF(names) && sides.count == 2; i++) {
            bool is_memory = text_equal(names[i][0], "mem");
            if (!text_equal(sides.items[0], names[i][0]) || (*suffix && text_equal(names[i][0], "node")))
                continue;
            if (is_memory &&
                (slurm_parse_size(sides.items[1], &value) || units_parse_size(sides.items[1], &value)))
                import_pair(arena, figures, text_format(arena, "memory%s", suffix),
                            amount(arena, value / MIB, "M"));
            else if (!is_memory && text_to_number(sides.items[1], &value))
                import_pair(arena, figures, text_format(arena, "%s%s", names[i][1], suffix),
                            text_format(arena, "%lld", (long long)value));
        }
    }
}

static void write_qos(Buffer *out, const Record *qos, bool enforced)
{
    static const char *const flags[][2] = {
        {"PartitionTimeLimit", "time"}, {"PartitionMaxNodes", "nodes"}, {"OverPartQOS", "partition_qos"}};
    Arena *arena = out->arena;
    Strings map = {0}, most = {0}, least = {0}, overrides = {0};
    import_pair(arena, &most, "time", duration(arena, record_get(qos, "MaxWall")));
    add_tres(arena, record_get(qos, "MaxTRES"), "", &most);
    add_tres(arena, record_get(qos, "MaxTRESPU"), "", &most);
    add_tres(arena, record_get(qos, "MaxTRESPerNode"), "_per_node", &most);
    add_tres(arena, record_get(qos, "MinTRES"), "", &least);
    for (size_t i = 0; i < COUNT_OF(flags); i++)
        if (text_contains(record_get(qos, "Flags"), flags[i][0]))
            ARRAY_PUSH(arena, &overrides, flags[i][1]);
    import_pair(arena, &map, "max", enforced ? import_map(arena, &most) : NULL);
    import_pair(arena, &map, "min", enforced ? import_map(arena, &least) : NULL);
    import_pair(arena, &map, "overrides",
                overrides.count ? import_list(arena, strings_join(arena, &overrides, ",")) : NULL);
    import_pair(arena, &map, "suggest", "false");
    buffer_format(out, "  %s: %s\n", import_quote(arena, qos->name), import_map(arena, &map));
}

static void write_settings(Buffer *out, const Record *config)
{
    Arena *arena = out->arena;
    const char *version = record_get(config, "SLURM_VERSION"), *cluster = record_get(config, "ClusterName"),
               *selection = record_get(config, "SelectTypeParameters");
    const char *scheduler = version ? text_format(arena, "slurm:%.5s", version) : "slurm",
               *enforcement = record_get(config, "EnforcePartLimits");
    buffer_format(out, "scheduler: %s\n", scheduler_parse(scheduler, &(Scheduler){0}) ? scheduler : "slurm");
    if (!config) {
        buffer_add(out, "# The release and the cluster's defaults are unknown: `scontrol show config` was "
                        "not among the input.\n");
        return;
    }
    if (cluster)
        buffer_format(out, "recognise:\n  clusters: [%s]\n", import_quote(arena, cluster));
    Strings scheduling = {0}, most = {0}, defaults = {0};
    import_pair(arena, &scheduling, "enforce_limits",
                text_in(enforcement, "ALL ANY NO") ? text_lower(arena, enforcement) : "unknown");
    import_pair(arena, &scheduling, "ignores_qos",
                text_contains(record_get(config, "AccountingStorageType"), "slurmdbd") ? NULL : "true");
    import_pair(arena, &scheduling, "ignores_memory", text_contains(selection, "MEMORY") ? NULL : "true");
    import_pair(arena, &scheduling, "one_task_per_core",
                text_contains(selection, "ONE_TASK_PER_CORE") ? "true" : NULL);
    buffer_format(out, "scheduling: %s\n", import_map(arena, &scheduling));
    if (record_get(config, "MaxArraySize"))
        import_pair(arena, &most, number(config, "MaxArraySize") ? "array_index" : "array_tasks",
                    number(config, "MaxArraySize") > 1 ? amount(arena, number(config, "MaxArraySize") - 1, "")
                                                       : "0");
    add_figures(arena, config, &most, &defaults);
    if (most.count)
        buffer_format(out, "max: %s\n", import_map(arena, &most));
    if (defaults.count)
        buffer_format(out, "default: %s\n", import_map(arena, &defaults));
    if (record_get(config, "JobSubmitPlugins"))
        buffer_add(out, "# A submit plug-in may choose partitions and add rules that no listing shows.\n");
    if (text_equal(record_get(config, "ConstrainDevices"), "yes"))
        buffer_add(out, "platform: {gpus_fenced: true}\n");
}

void import_write_slurm(Buffer *out, const Inventory *inventory)
{
    Arena *arena = out->arena;
    const Records *of = inventory->of;
    const Record *config = of[RECORD_CONFIG].items;
    write_settings(out, config);
    Strings complete = {0}, licences = {0};
    ARRAY_PUSH(arena, &complete, of[RECORD_PARTITION].count ? "partitions" : "");
    ARRAY_PUSH(arena, &complete, of[RECORD_NODE].count ? "hosts,features,gpu_types,gres" : "");
    ARRAY_PUSH(arena, &complete, of[RECORD_QOS].count ? "qos" : "");
    ARRAY_PUSH(arena, &complete, of[RECORD_LICENSE].count ? "licenses" : "");
    buffer_format(out, "complete: %s\n", import_list(arena, strings_join(arena, &complete, ",")));
    ARRAY_EACH(licence, &of[RECORD_LICENSE])
        ARRAY_PUSH(arena, &licences,
                   text_format(arena, "%s: %lld", import_quote(arena, licence->name),
                               (long long)number(licence, "Total")));
    if (licences.count)
        buffer_format(out, "licenses: %s\n", import_map(arena, &licences));

    NodeDrafts nodes = {0};
    ARRAY_EACH(node, &of[RECORD_NODE])
        ARRAY_PUSH(arena, &nodes, describe_node(arena, node));
    NodeKindDrafts kinds = import_write_kinds(out, &nodes);
    const char *default_partition = "none";
    ARRAY_EACH(partition, &of[RECORD_PARTITION])
        default_partition = text_equal(record_get(partition, "Default"), "YES")
                                ? import_quote(arena, partition->name)
                                : default_partition;
    if (of[RECORD_PARTITION].count)
        buffer_format(out, "\ndefault_partition: %s\npartitions:\n",
                      record_get(config, "JobSubmitPlugins") ? "unknown" : default_partition);
    ARRAY_EACH(partition, &of[RECORD_PARTITION])
        write_partition(out, inventory, &kinds, partition);
    const char *enforce = record_get(config, "AccountingStorageEnforce");
    buffer_add(out, of[RECORD_QOS].count ? "\nqos:\n" : "");
    ARRAY_EACH(qos, &of[RECORD_QOS])
        write_qos(out, qos, !config || text_contains(enforce, "limits"));
    if (!of[RECORD_QOS].count && text_contains(record_get(config, "AccountingStorageType"), "slurmdbd"))
        buffer_add(out, "\n# The QOS and their limits are unknown: `sacctmgr -P show qos` did not answer, or "
                        "was not among the input.\n");
}
