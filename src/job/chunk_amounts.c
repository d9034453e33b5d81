#include "job/chunk_amounts.h"

typedef struct {
    Range total, each;
} Sum;

static Range range_of(const Job *job, Count count, Range absent)
{
    if (count.state == VALUE_KNOWN)
        return range_exactly(count.value, count.span);
    return count.state == VALUE_UNKNOWN || job->doubtful ? (Range){0, UNBOUNDED, count.span} : absent;
}

static void add(Sum *sum, Range count, Range each)
{
    sum->total.min = amount_add(sum->total.min, amount_multiply(count.min, each.min));
    sum->total.max = amount_add(sum->total.max, amount_multiply(count.max, each.max));
    sum->each.min = each.min < sum->each.min ? each.min : sum->each.min;
    sum->each.max = each.max > sum->each.max ? each.max : sum->each.max;
    if (!sum->total.span.source)
        sum->total.span = sum->each.span = each.span;
}

static Range on_a_node(Sum sum, Range nodes, bool apart)
{
    if (nodes.max == 1)
        return sum.total;
    return apart ? sum.each : (Range){sum.each.min, sum.total.max, sum.each.span};
}

Amounts chunk_amounts(const Job *job)
{
    const Range one = {1, 1}, none = {0}, any = {0, UNBOUNDED}, several = {1, UNBOUNDED};
    const Platform *platform = job->platform;
    const Selection *selection = &job->selection;
    if (selection->state == VALUE_UNKNOWN || (selection->state == VALUE_ABSENT && job->doubtful))
        return (Amounts){several, several, several, any, any, any, any, any, any};

    const Sum empty = {.each = {UNBOUNDED, 0}};
    Sum chunks = empty, cpus = empty, tasks = empty, gpus = empty, memory = empty, threads = empty;
    const Chunk implied = {.count = {VALUE_KNOWN, 1}};
    bool comes_with_gpus =
        platform->gpu_request == GPU_REQUEST_NONE || platform->gpu_request == GPU_REQUEST_SELECT;
    for (size_t i = 0; i < selection->chunks.count || i == 0; i++) {
        const Chunk *chunk = selection->chunks.count ? &selection->chunks.items[i] : &implied;
        Range count = chunk->count.state == VALUE_KNOWN ? range_exactly(chunk->count.value, chunk->count.span)
                                                        : several;
        Range ranks = range_of(job, chunk->mpi_processes, one);
        Range cores =
            range_of(job, chunk->cpus, comes_with_gpus || platform->nodes_shared == FACT_NO ? several : one);
        add(&chunks, count, (Range){1, 1, chunk->count.span});
        add(&cpus, count, cores);
        add(&tasks, count, ranks);
        add(&gpus, count, range_of(job, chunk->gpus, comes_with_gpus ? any : none));
        add(&memory, count, range_of(job, chunk->memory_bytes, any));
        bool divides = range_is_exact(cores) && range_is_exact(ranks) && ranks.min && cores.min >= ranks.min;
        add(&threads, count,
            divides ? range_exactly(cores.min / ranks.min, cores.span) : (Range){1, cores.max, cores.span});
    }

    bool apart = selection->arrangement == PLACE_SCATTER ||
                 (platform->nodes_shared == FACT_NO && platform->gpu_request != GPU_REQUEST_SELECT);
    Range nodes = chunks.total;
    if (selection->arrangement == PLACE_PACK)
        nodes.min = nodes.max = 1;
    else if (!apart)
        nodes.min = 1;
    if (platform->gpu_request == GPU_REQUEST_SELECT && selection->chunks.count && !gpus.total.span.source)
        gpus = (Sum){{chunks.total.min, UNBOUNDED, chunks.total.span}, several};
    /* Such a site's hook turns the job's totals into as many nodes as they need. */
    if (platform->gpu_request == GPU_REQUEST_JOB_WIDE || job_option(job, "procs")) {
        nodes.max = cpus.total.max > 1 ? cpus.total.max : 1;
        tasks = (Sum){{1, nodes.max, cpus.total.span}, {1, nodes.max}};
        cpus.each.min = threads.each.min = 1;
        gpus.each.min = gpus.each.min > 0;
        memory.each.min = 0;
    }
    return (Amounts){.nodes = nodes,
                     .tasks = tasks.total,
                     .tasks_per_node = on_a_node(tasks, nodes, apart),
                     .cpus = cpus.total,
                     .cpus_per_node = on_a_node(cpus, nodes, apart),
                     .cpus_per_task = threads.each,
                     .gpus = gpus.total,
                     .gpus_per_node = on_a_node(gpus, nodes, apart),
                     .memory_per_node_bytes = on_a_node(memory, nodes, apart)};
}
