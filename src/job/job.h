/* A job as its scheduler reads it, in the same fields for Slurm and PBS. */
#pragma once

#include "job/chunk.h"
#include "job/platform.h"

typedef enum { SUBMIT_SBATCH, SUBMIT_SRUN, SUBMIT_SALLOC, SUBMIT_QSUB } Submitter;

typedef struct {
    Knowledge state;
    Span span;
    int64_t first, last, count; /* the lowest and highest index, and how many there are */
    int64_t at_once;            /* the `%N` limit, or 0 */
} JobArray;

/* What the request comes to, however it was spelt, with the scheduler's own defaults for what it leaves
 * out: `--gpus=4` alone is 1 to 4 nodes and 1 to 4 GPUs on each. A site's defaults are not applied.
 * An unknown field widens every range that depends on it. A job that takes whole nodes holds more. */
typedef struct {
    Range nodes, tasks, tasks_per_node;
    Range cpus, cpus_per_node, cpus_per_task;
    Range gpus, gpus_per_node;
    Range memory_per_node_bytes;
} Amounts;

typedef struct Job {
    Scheduler scheduler;
    Submitter submitter;
    bool interactive;   /* `srun --pty`, `salloc`, `qsub -I` */
    bool whole;         /* the submit line is in view, so an absent option really is absent */
    bool heterogeneous; /* one component of several */
    bool doubtful;      /* some line could not be read, and may hold any option */
    const Platform *platform;
    Span anchor;     /* the first directive, or the command: where a finding about an absence sits */
    Options options; /* in the order written, of every status */

    /* As asked. */
    Text name, account, qos, cluster;
    Text partition; /* or queue, without `@server`; in Slurm a comma list */
    Text constraint, gpu_type, node_list, excluded_nodes;
    Text output, error, directory;
    Count time_seconds; /* UNBOUNDED asks for no limit */
    Count min_nodes, max_nodes;
    Count tasks, tasks_per_node, tasks_per_gpu;
    Count cpus_per_task, cpus_per_gpu;
    Count gpus, gpus_per_node, gpus_per_task, gpus_per_socket;
    Count memory_per_node_bytes, memory_per_cpu_bytes, memory_per_gpu_bytes; /* in Slurm 0 is all of it */
    Count exclusive;                                                         /* 1 for whole nodes */
    JobArray array;
    /* Slurm only. */
    Count least_time_seconds, temporary_disk_bytes;
    Count listed_nodes; /* how many distinct hosts `node_list` names */
    Count least_cpus_per_node, sockets_per_node, cores_per_socket, threads_per_core;
    Count tasks_per_socket, tasks_per_core;
    Selection selection; /* PBS only */

    Amounts amounts;
} Job;

/* The effective option of that name (see OptionScope), or NULL. */
const Option *job_option(const Job *job, const char *name);
/* Whether none of the blank-separated `names` can be meant: not given, not refused, not on a dead or
 * unreadable line, and not among the options that the user always gives on the submit line. */
bool job_lacks(const Job *job, const char *names);
/* Whether it is as certain that no GPU is asked for, in any spelling. */
bool job_lacks_gpus(const Job *job);
