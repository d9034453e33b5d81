/* PBS's placement. The server takes a chunk that fits no node, and the job then waits for ever. */
#include "fit/parts.h"

#include "base/units.h"
#include "job/hostlist.h"

static bool is_described(const Cluster *cluster, const char *name)
{
    ARRAY_EACH(kind, &cluster->kinds)
        if (settings_find(&kind->resources, name))
            return true;
    return false;
}

static bool offers_resource(const Cluster *cluster, const Hardware *kind, const char *name, const char *value)
{
    if (!value) { /* a property in `nodes` */
        bool listed = false;
        ARRAY_EACH(other, &cluster->kinds)
            listed |= strings_contain(&other->features, name);
        return !listed || strings_contain(&kind->features, name);
    }
    const Setting *setting = settings_find(&kind->resources, name);
    int64_t wanted = 0, held = 0;
    bool is_amount = cluster_parse_amount(value, &wanted);
    if (!setting)
        return !is_described(cluster, name) || text_equal_any_case(value, "false") || (is_amount && !wanted);
    ARRAY_EACH(own, &setting->values)
        if (text_equal_any_case(*own, value) ||
            (is_amount && cluster_parse_amount(*own, &held) && held >= wanted) ||
            (text_equal_any_case(*own, "true") && text_in(value, "t T y Y 1")))
            return true;
    return false;
}

/* With what the queue adds: its default chunk and, to a job with no `select` or `nodes`, its maxima. */
static Count amount_of(const Trial *trial, Count own, const char *name, Measure total)
{
    const Setting *preset = settings_find(&trial->partition->default_chunk, name);
    const Limit *maximum = &trial->partition->bounds.max.of[total];
    if (own.state != VALUE_ABSENT || trial->job->doubtful)
        return own;
    if (preset && preset->values.count && cluster_parse_amount(preset->values.items[0], &own.value))
        return count_known(own.value, (Span){0});
    bool takes_maxima = trial->cluster->complete[LIST_HOSTS] && job_lacks(trial->job, "select nodes") &&
                        total != MEASURE_CPUS && trial->partition->defaults.of[total].state != LIMIT_SET &&
                        trial->job->scheduler.kind == SCHEDULER_PBS;
    return takes_maxima && maximum->state == LIMIT_SET ? count_known(maximum->value, (Span){0}) : own;
}

static bool has_host(const Trial *trial, const NodeGroup *group, const Chunk *chunk)
{
    Hostlist hosts = {0};
    const char *name =
        chunk->host.state == VALUE_KNOWN
            ? text_lower(trial->arena, text_split(trial->arena, chunk->host.text, '.').items[0])
            : NULL;
    return !name || !group->hosts || !hostlist_parse(trial->arena, group->hosts, &hosts) ||
           hostlist_contains(&hosts, name) || hostlist_contains(&hosts, chunk->host.text);
}

/* Returns how many such chunks a node holds; with none, the stage at which it failed and why. */
static int64_t try_group(const Trial *trial, const NodeGroup *group, const Chunk *chunk, int *stage,
                         Misfit *misfit)
{
    const Hardware *kind = group->kind;
    *stage = 1;
    if (!has_host(trial, group, chunk)) {
        *misfit =
            misfit_at(trial, chunk->host.span, "`%s` is not among the nodes of %s, so the job never starts",
                      chunk->host.text, trial->title);
        return 0;
    }
    ARRAY_EACH(each, &chunk->resources) {
        const Option *resource = *each;
        if (resource->status != OPTION_EFFECTIVE || resource->value.state == VALUE_UNKNOWN ||
            offers_resource(trial->cluster, kind, resource->name, resource->value.text))
            continue;
        *stage = 2;
        *misfit = misfit_at(trial, resource->span, "no node of %s has `%s`, so the job never starts",
                            trial->title, span_text(trial->arena, resource->span));
        return 0;
    }
    static const Measure measures[] = {MEASURE_GPUS_PER_NODE, MEASURE_CPUS_PER_NODE, MEASURE_MEMORY_PER_NODE};
    const Count wanted[] = {amount_of(trial, chunk->gpus, "ngpus", MEASURE_GPUS),
                            amount_of(trial, chunk->cpus, "ncpus", MEASURE_CPUS),
                            amount_of(trial, chunk->memory_bytes, "mem", MEASURE_MEMORY)};
    const int64_t held[] = {kind->gpus, kind->cpus, kind->memory_bytes};
    int64_t room = UNBOUNDED;
    bool spreads =
        trial->job->platform->gpu_request == GPU_REQUEST_JOB_WIDE || job_option(trial->job, "procs");
    for (size_t i = 0; i < COUNT_OF(measures); i++) {
        if (wanted[i].state != VALUE_KNOWN || wanted[i].value < 1 || held[i] == UNBOUNDED ||
            (spreads && held[i]))
            continue;
        room = held[i] / wanted[i].value < room ? held[i] / wanted[i].value : room;
        if (room)
            continue;
        bool is_memory = measures[i] == MEASURE_MEMORY_PER_NODE;
        *stage = 3 + (int)i;
        *misfit = misfit_at(
            trial, wanted[i].span,
            "the job %s %s on one node, and the nodes of %s that it could use have %s, so it never starts",
            wanted[i].span.source ? "needs" : "names no amount, and so is given",
            is_memory ? fit_size_text(trial, wanted[i].value)
                      : units_counted(trial->arena, wanted[i].value, i ? "CPU" : "GPU"),
            trial->title,
            is_memory ? fit_size_text(trial, held[i])
                      : text_format(trial->arena, "%lld", (long long)held[i]));
        misfit->measure = measures[i];
        misfit->limit = held[i];
        misfit->is_direct = job_lacks(trial->job, "nodes");
        return 0;
    }
    return room;
}

static Misfit fit_chunk(const Trial *trial, const Chunk *chunk)
{
    Arrangement arrangement = trial->job->selection.arrangement;
    Misfit furthest = misfit_at(trial, (Span){0}, "%s has no nodes", trial->title);
    int furthest_stage = 0;
    int64_t total = 0;
    ARRAY_EACH(group, &trial->partition->groups) {
        int stage = 0;
        Misfit misfit = {0};
        int64_t room = try_group(trial, group, chunk, &stage, &misfit),
                nodes = chunk->host.state == VALUE_KNOWN ? 1 : group->count;
        if (!room && (stage > furthest_stage || (stage == furthest_stage && misfit.limit > furthest.limit))) {
            furthest = misfit;
            furthest_stage = stage;
        }
        /* Torque's scheduler may put several of its "nodes" on one. */
        bool one_each = arrangement == PLACE_SCATTER && trial->job->scheduler.kind == SCHEDULER_PBS;
        total = arrangement == PLACE_PACK
                    ? (room > total ? room : total)
                    : amount_add(total, amount_multiply(nodes, one_each && room ? 1 : room));
    }
    if (!total)
        return furthest;
    if (chunk->count.state == VALUE_KNOWN && chunk->count.value > total)
        return misfit_at(trial, chunk->count.span,
                         "the job needs %lld such chunks, and %s can hold %lld, so it never starts",
                         (long long)chunk->count.value, trial->title, (long long)total);
    return (Misfit){0};
}

Misfit fit_chunks(const Trial *trial)
{
    const Selection *selection = &trial->job->selection;
    if (selection->state == VALUE_ABSENT)
        return fit_chunk(trial, &(Chunk){0});
    ARRAY_EACH(chunk, &selection->chunks) {
        Misfit misfit = fit_chunk(trial, chunk);
        if (misfit.reason)
            return misfit;
    }
    return (Misfit){0};
}
