/* Slurm's placement: which kinds of node can be among the job's, and whether enough of them hold its tasks
 * and GPUs. */
#include "fit/parts.h"

#include "base/units.h"
#include "job/constraint.h"
#include "job/hostlist.h"
#include "sched/slurm/values.h"

#include <stdlib.h>
#include <string.h>

enum { HOST_LIMIT = 4096 };

/* The request with the partition's defaults; 0 for what it leaves open. */
typedef struct {
    Count cpus_per_task, cpus_per_gpu, least_cpus, memory, memory_per_cpu, memory_per_gpu;
    int64_t tasks_on_each, gpus_on_each;
    Span gpu_span;
    const char *gpu_type;
    Constraint constraint;
    SlurmResources gres;
    Strings listed, excluded;
    bool one_thread;
} Demand;

/* What a group of nodes offers the job. */
typedef struct {
    const NodeGroup *group;
    int64_t count, tasks, gpus;
} Offer;

typedef ARRAY(Offer) Offers;

/* Why a kind of node will not do. Of several kinds, the one that comes furthest is spoken of. */
typedef struct {
    int stage;
    Misfit misfit;
} Refusal;

static int64_t given(Count count)
{
    return count.state == VALUE_KNOWN ? count.value : 0;
}

static int64_t least(int64_t a, int64_t b)
{
    return a < b ? a : b;
}

static int64_t most(int64_t a, int64_t b)
{
    return a > b ? a : b;
}

static int64_t how_many(int64_t stock, int64_t each)
{
    return stock == UNBOUNDED || each <= 0 ? UNBOUNDED : stock / each;
}

int64_t kind_gpus(const Cluster *cluster, const Hardware *kind, const char *type)
{
    if (!type || strings_contain(&kind->gpu_aliases, type))
        return kind->gpus;
    const Stock *stock = stocks_find(&kind->gpu_types, type);
    if (stock)
        return stock->amount;
    ARRAY_EACH(other, &cluster->kinds)
        if (stocks_find(&other->gpu_types, type) || strings_contain(&other->gpu_aliases, type))
            return 0;
    return cluster->complete[LIST_GPU_TYPES] ? 0 : kind->gpus;
}

static Count or_default(const Trial *trial, Count own, Measure measure, bool applies)
{
    const Limit *preset = &trial->partition->defaults.of[measure];
    return own.state == VALUE_ABSENT && applies && preset->state == LIMIT_SET
               ? count_known(preset->value, (Span){0})
               : own;
}

static void read_hosts(Arena *arena, Text text, Strings *hosts)
{
    Hostlist list = {0};
    if (text.state == VALUE_KNOWN && !strchr(text.text, '/') && hostlist_parse(arena, text.text, &list))
        hostlist_expand(arena, &list, HOST_LIMIT, hosts);
}

/* A job above the memory for each CPU is given more CPUs. */
static void raise_cpus(const Trial *trial, Demand *demand)
{
    const Limit *cap = &trial->partition->bounds.max.of[MEASURE_MEMORY_PER_CPU];
    if (cap->state != LIMIT_SET || cap->value < 1)
        return;
    if (given(demand->memory_per_cpu) > cap->value) {
        int64_t factor = amount_divide_up(demand->memory_per_cpu.value, cap->value);
        demand->cpus_per_task = count_known(amount_multiply(most(1, given(demand->cpus_per_task)), factor),
                                            demand->memory_per_cpu.span);
        demand->memory_per_cpu.value /= factor;
    } else if (amount_divide_up(given(demand->memory), cap->value) > most(1, given(demand->least_cpus))) {
        demand->least_cpus =
            count_known(amount_divide_up(demand->memory.value, cap->value), demand->memory.span);
    }
}

static Demand demand_of(const Trial *trial)
{
    const Job *job = trial->job;
    const Option *hint = job_option(job, "--hint"), *gres = job_option(job, "--gres");
    bool has_gpus = job->amounts.gpus.min > 0,
         no_memory = job_lacks(job, "--mem --mem-per-cpu --mem-per-gpu");
    Demand demand = {
        .cpus_per_task = job->cpus_per_task,
        .least_cpus = job->least_cpus_per_node,
        .cpus_per_gpu = or_default(trial, job->cpus_per_gpu, MEASURE_CPUS_PER_GPU,
                                   has_gpus && job_lacks(job, "--cpus-per-task")),
        .memory_per_gpu =
            or_default(trial, job->memory_per_gpu_bytes, MEASURE_MEMORY_PER_GPU, has_gpus && no_memory),
        .tasks_on_each = job->tasks.state == VALUE_ABSENT || given(job->tasks) >= given(job->tasks_per_node)
                             ? most(1, given(job->tasks_per_node))
                             : 1,
        .gpu_span = job->amounts.gpus_per_node.span,
        .gpu_type = job->gpu_type.state == VALUE_KNOWN ? job->gpu_type.text : NULL,
        .one_thread = given(job->threads_per_core) == 1 ||
                      (hint && text_in(hint->value.text, "nomultithread compute_bound"))};
    no_memory &= demand.memory_per_gpu.state == VALUE_ABSENT;
    demand.memory = or_default(trial, job->memory_per_node_bytes, MEASURE_MEMORY_PER_NODE, no_memory);
    demand.memory_per_cpu = or_default(trial, job->memory_per_cpu_bytes, MEASURE_MEMORY_PER_CPU, no_memory);
    demand.gpus_on_each = has_gpus ? most(most(1, given(job->gpus_per_node)),
                                          amount_multiply(given(job->gpus_per_task), demand.tasks_on_each))
                                   : 0;
    demand.gpus_on_each = most(demand.gpus_on_each, job->amounts.gpus_per_node.min);
    if (job->constraint.state == VALUE_KNOWN)
        constraint_parse(trial->arena, job->constraint.text, &demand.constraint);
    if (gres && gres->value.state == VALUE_KNOWN)
        slurm_parse_gres(trial->arena, gres->value.text, 0, &demand.gres);
    read_hosts(trial->arena, job->node_list, &demand.listed);
    read_hosts(trial->arena, job->excluded_nodes, &demand.excluded);
    if (job->amounts.nodes.max == 1)
        demand.tasks_on_each = most(demand.tasks_on_each, given(job->tasks));
    raise_cpus(trial, &demand);
    return demand;
}

static int64_t count_among(Arena *arena, const NodeGroup *group, const Strings *hosts)
{
    Hostlist list = {0};
    int64_t count = 0;
    if (hosts->count && group->hosts && hostlist_parse(arena, group->hosts, &list))
        ARRAY_EACH(host, hosts)
            count += hostlist_contains(&list, *host);
    return count;
}

static bool has_features(const Trial *trial, const Demand *demand, const Hardware *kind)
{
    if (!kind->features_known || !demand->constraint.terms.count)
        return true;
    /* A name that a partial list lacks may be on any node. */
    Strings features = kind->features,
            known = trial->cluster->complete[LIST_FEATURES]
                        ? (Strings){0}
                        : cluster_names(trial->arena, trial->cluster, LIST_FEATURES);
    features.capacity = 0;
    ARRAY_EACH(name, &demand->constraint.names)
        if (!trial->cluster->complete[LIST_FEATURES] && !strings_contain(&known, *name))
            ARRAY_PUSH(trial->arena, &features, *name);
    return constraint_allows(&demand->constraint, &features);
}

static int64_t gres_on(const Trial *trial, const Hardware *kind, const SlurmResource *wanted)
{
    if (text_equal(wanted->name, "gpu"))
        return kind_gpus(trial->cluster, kind, wanted->type);
    int64_t amount = 0;
    size_t length = strlen(wanted->name);
    ARRAY_EACH(stock, &kind->gres)
        if (strncmp(stock->name, wanted->name, length) == 0 &&
            (stock->name[length] == ':' ? !wanted->type || text_equal(stock->name + length + 1, wanted->type)
                                        : !stock->name[length]))
            amount = amount_add(amount, stock->amount);
    Strings known = cluster_names(trial->arena, trial->cluster, LIST_GRES);
    return amount || strings_contain(&known, wanted->name) ? amount : UNBOUNDED;
}

static Refusal short_of(const Trial *trial, int stage, Measure measure, Count asked, int64_t needed,
                        int64_t held)
{
    bool is_memory = measure == MEASURE_MEMORY_PER_NODE;
    const char *noun = measure == MEASURE_GPUS_PER_NODE ? "GPU" : "CPU";
    Misfit misfit = misfit_at(
        trial, asked.span, "the job needs %s on a node, and the nodes of %s that it could use have %s",
        is_memory ? fit_size_text(trial, needed) : units_counted(trial->arena, needed, noun), trial->title,
        is_memory ? fit_size_text(trial, held) : text_format(trial->arena, "%lld", (long long)held));
    misfit.measure = measure;
    misfit.limit = held;
    misfit.is_direct =
        asked.value == needed &&
        (is_memory || asked.span.start != trial->job->amounts.memory_per_node_bytes.span.start);
    return (Refusal){stage, misfit};
}

static Refusal try_devices(const Trial *trial, const Demand *demand, const Hardware *kind)
{
    const Job *job = trial->job;
    int64_t gpus = kind_gpus(trial->cluster, kind, demand->gpu_type);
    if (demand->gpus_on_each && !kind->gpus)
        return (Refusal){1, misfit_at(trial, demand->gpu_span,
                                      "the job asks for GPUs, and the nodes of %s have none", trial->title)};
    if (demand->gpus_on_each && !gpus)
        return (Refusal){2, misfit_at(trial, job->gpu_type.span, "no node of %s has GPUs of the type `%s`",
                                      trial->title, demand->gpu_type)};
    if (!has_features(trial, demand, kind))
        return (Refusal){3, misfit_at(trial, job->constraint.span, "no node of %s%s has the features `%s`",
                                      trial->title, demand->gpus_on_each ? " with the GPUs" : "",
                                      job->constraint.text)};
    if (demand->gpus_on_each > gpus)
        return short_of(trial, 4, MEASURE_GPUS_PER_NODE,
                        count_known(given(job->gpus_per_node) ? job->gpus_per_node.value : given(job->gpus),
                                    demand->gpu_span),
                        demand->gpus_on_each, gpus);
    ARRAY_EACH(resource, &demand->gres)
        if ((!text_equal(resource->name, "gpu") || job->gpu_type.state == VALUE_UNKNOWN) &&
            resource->count > gres_on(trial, kind, resource))
            return (Refusal){5, misfit_at(trial, job_option(job, "--gres")->value.span,
                                          "no node of %s has all of `%s`", trial->title,
                                          job_option(job, "--gres")->value.text)};
    const Count layout[] = {job->sockets_per_node, job->cores_per_socket, job->threads_per_core,
                            job->temporary_disk_bytes};
    const int64_t held[] = {kind->sockets,
                            kind->sockets == UNBOUNDED ? kind->cores : how_many(kind->cores, kind->sockets),
                            kind->threads_per_core, kind->tmp_bytes};
    static const char *const names[] = {"many sockets", "many cores on a socket", "many threads on a core",
                                        "much temporary disk"};
    for (size_t i = 0; i < COUNT_OF(layout); i++)
        if (given(layout[i]) > held[i])
            return (Refusal){
                6, misfit_at(trial, layout[i].span, "no node of %s has that %s", trial->title, names[i])};
    return (Refusal){0};
}

static Refusal try_kind(const Trial *trial, const Demand *demand, Offer *offer)
{
    const Job *job = trial->job;
    const Hardware *kind = offer->group->kind;
    Refusal refusal = try_devices(trial, demand, kind);
    if (refusal.stage)
        return refusal;
    const Limit *cap = &trial->partition->bounds.max.of[MEASURE_CPUS_PER_NODE];
    int64_t cpus = least(demand->one_thread ? least(kind->cores, kind->cpus) : kind->cpus,
                         cap->state == LIMIT_SET ? cap->value : UNBOUNDED);
    int64_t memory =
                trial->cluster->ignores_memory && !given(demand->memory) ? UNBOUNDED : kind->memory_bytes,
            each_task = most(1, given(demand->cpus_per_task));

    Count asker = demand->cpus_per_task.span.source ? demand->cpus_per_task
                  : given(job->tasks_per_node)      ? job->tasks_per_node
                                                    : job->tasks;
    int64_t needed = amount_multiply(demand->tasks_on_each, each_task),
            for_gpus = amount_multiply(demand->gpus_on_each, given(demand->cpus_per_gpu));
    if (most(for_gpus, given(demand->least_cpus)) > needed) {
        asker = for_gpus > given(demand->least_cpus) ? demand->cpus_per_gpu : demand->least_cpus;
        needed = most(for_gpus, given(demand->least_cpus));
    }
    if (needed > cpus && !job_option(job, "--overcommit") &&
        (asker.span.start != demand->memory.span.start || given(demand->memory) <= memory))
        return short_of(trial, 7, MEASURE_CPUS_PER_NODE, asker, needed, cpus);

    /* A whole node comes with all its CPUs, and with the memory for each of them. */
    if ((trial->partition->exclusive || job->exclusive.value) && trial->cluster->enforcement &&
        demand->memory_per_cpu.span.source && cpus != UNBOUNDED)
        needed = cpus;
    asker = given(demand->memory)           ? demand->memory
            : given(demand->memory_per_gpu) ? demand->memory_per_gpu
                                            : demand->memory_per_cpu;
    int64_t bytes = amount_multiply(given(asker), given(demand->memory)             ? 1
                                                  : given(demand->memory_per_gpu)   ? demand->gpus_on_each
                                                  : job_option(job, "--overcommit") ? 1
                                                                                    : needed);
    if (bytes > memory)
        return short_of(trial, 8, MEASURE_MEMORY_PER_NODE, asker, bytes, memory);

    cpus = least(cpus, how_many(memory, given(demand->memory_per_cpu)));
    offer->gpus = least(
        least(kind_gpus(trial->cluster, kind, demand->gpu_type), how_many(cpus, given(demand->cpus_per_gpu))),
        how_many(memory, given(demand->memory_per_gpu)));
    offer->gpus = given(job->gpus_per_node) ? job->gpus_per_node.value : offer->gpus;
    offer->tasks = job_option(job, "--overcommit") ? UNBOUNDED : how_many(cpus, each_task);
    offer->tasks = least(least(offer->tasks, how_many(offer->gpus, given(job->gpus_per_task))),
                         given(job->tasks_per_node) ? job->tasks_per_node.value : UNBOUNDED);
    if (given(job->tasks_per_core) || trial->cluster->one_task_per_core)
        offer->tasks = least(offer->tasks, amount_multiply(kind->cores, most(1, given(job->tasks_per_core))));
    return (Refusal){0};
}

static int by_tasks(const void *a, const void *b)
{
    return (((const Offer *)a)->tasks < ((const Offer *)b)->tasks) -
           (((const Offer *)a)->tasks > ((const Offer *)b)->tasks);
}

static int by_gpus(const void *a, const void *b)
{
    return (((const Offer *)a)->gpus < ((const Offer *)b)->gpus) -
           (((const Offer *)a)->gpus > ((const Offer *)b)->gpus);
}

/* What the best `nodes` nodes hold between them. */
static int64_t capacity(Offers *offers, int64_t nodes, bool of_gpus)
{
    int64_t total = 0;
    qsort(offers->items, offers->count, sizeof *offers->items, of_gpus ? by_gpus : by_tasks);
    ARRAY_EACH(offer, offers) {
        int64_t taken = least(nodes, offer->count);
        total = amount_add(total, amount_multiply(taken, of_gpus ? offer->gpus : offer->tasks));
        nodes -= nodes == UNBOUNDED ? 0 : taken;
    }
    return total;
}

static Misfit fit_totals(const Trial *trial, const Demand *demand, Offers *offers)
{
    const Job *job = trial->job;
    const Amounts *amounts = &job->amounts;
    const Limit *cap = &trial->partition->bounds.max.of[MEASURE_NODES];
    int64_t available = 0,
            nodes = least(amounts->nodes.max, cap->state == LIMIT_SET && (job->qos.state == VALUE_ABSENT ||
                                                                          trial->cluster->ignores_qos)
                                                  ? cap->value
                                                  : UNBOUNDED);
    ARRAY_EACH(offer, offers)
        available = amount_add(available, offer->count);
    if (amounts->nodes.min > available)
        return misfit_at(trial, amounts->nodes.span,
                         "the job needs %lld nodes, and %s has %lld that it could use",
                         (long long)amounts->nodes.min, trial->title, (long long)available);
    int64_t gpus = capacity(offers, nodes, true), tasks = capacity(offers, nodes, false);
    if (amounts->gpus.min > gpus)
        return misfit_at(
            trial, amounts->gpus.span,
            "the job needs %lld GPUs, and the nodes that it could get in %s give it at most %lld",
            (long long)amounts->gpus.min, trial->title, (long long)gpus);
    if (amounts->tasks.min > tasks)
        return misfit_at(
            trial, amounts->tasks.span,
            "the job has %lld tasks, and the nodes that it could get in %s hold at most %lld of that size",
            (long long)amounts->tasks.min, trial->title, (long long)tasks);
    ARRAY_EACH(term, &demand->constraint.terms) {
        int64_t holding = 0;
        ARRAY_EACH(offer, offers)
            holding = amount_add(holding, !offer->group->kind->features_known ||
                                                  constraint_term_holds(term, &offer->group->kind->features)
                                              ? offer->count
                                              : 0);
        if (term->nodes > holding)
            return misfit_at(trial, job->constraint.span, "%s has only %lld nodes with `%s`", trial->title,
                             (long long)holding, term->features.items[0].name);
    }
    return (Misfit){0};
}

/* Unless the nodes are stated, the controller lets tasks spread over more nodes than `--gpus` reach. */
static const Job *free_to_spread(Arena *arena, const Job *job)
{
    if (job->min_nodes.state != VALUE_ABSENT || !given(job->gpus) || given(job->gpus_per_node) ||
        given(job->tasks_per_node) || given(job->tasks) <= job->amounts.nodes.max)
        return job;
    Job *wider = ARENA_NEW(arena, Job);
    *wider = *job;
    wider->amounts.nodes.max = job->tasks.value;
    return wider;
}

static Misfit place_tasks(const Trial *trial)
{
    const Job *job = trial->job;
    Demand demand = demand_of(trial);
    Offers offers = {0};
    Refusal furthest = {
        0, misfit_at(trial, job->excluded_nodes.span, "%s has no node left for the job", trial->title)};
    int64_t listed_here = 0;
    /* Since 23.11 a list of more hosts than nodes is a choice among them. */
    bool takes_all_listed = (int64_t)demand.listed.count <= job->amounts.nodes.max,
         only_listed = demand.listed.count && (int64_t)demand.listed.count >= job->amounts.nodes.max;
    ARRAY_EACH(group, &trial->partition->groups) {
        int64_t listed =
            group->hosts ? count_among(trial->arena, group, &demand.listed) : (int64_t)demand.listed.count;
        Offer offer = {group, only_listed ? listed
                              : group->count == UNBOUNDED
                                  ? UNBOUNDED
                                  : group->count - count_among(trial->arena, group, &demand.excluded)};
        listed_here += listed;
        Refusal refusal = offer.count > 0 ? try_kind(trial, &demand, &offer) : (Refusal){0};
        if (refusal.stage && listed && group->hosts && takes_all_listed)
            return refusal.misfit;
        if (refusal.stage > furthest.stage || (refusal.stage && refusal.stage == furthest.stage &&
                                               refusal.misfit.limit > furthest.misfit.limit))
            furthest = refusal;
        if (!refusal.stage && offer.count > 0)
            ARRAY_PUSH(trial->arena, &offers, offer);
    }
    if (listed_here < (takes_all_listed ? (int64_t)demand.listed.count : 1))
        return misfit_at(trial, job->node_list.span, "`%s` is not among the nodes of %s", job->node_list.text,
                         trial->title);
    return offers.count ? fit_totals(trial, &demand, &offers) : furthest.misfit;
}

Misfit fit_tasks(const Trial *trial)
{
    Trial spread = *trial;
    spread.job = free_to_spread(trial->arena, trial->job);
    return place_tasks(&spread);
}
