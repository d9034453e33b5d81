/* What the user asks `gpulint new` for, and the job that is planned from it. Zero and NULL are "left out". */
#pragma once

#include "base/error.h"
#include "site/site.h"

typedef struct {
    const Site *site; /* or NULL */
    Scheduler scheduler;
    int64_t gpus, nodes, cpus, time_seconds, memory_bytes; /* GPUs and CPUs in all, memory on each node */
    const char *gpu_type, *partition, *qos, *account, *name, *array;
    const char *environment, *image;
    Strings modules, directives, command;
} Request;

typedef enum {
    TASKS_ONE,      /* on one node */
    TASKS_PER_NODE, /* for a launcher that starts its own workers */
    TASKS_PER_GPU,
    TASKS_RANKS, /* one for each GPU, or without GPUs for each CPU */
} TaskLayout;

typedef struct {
    Request request; /* with what the site adds */
    bool interactive;
    int64_t nodes, tasks_per_node, cpus_per_task, gpus_per_node, memory_bytes;
    bool exclusive;
    const char *partition, *qos, *gpu_type;
    Strings directives, chunk, setup, advice;
} Plan;

/* What the site asks for, so that a terminal can ask the user. */
bool request_needs_account(const Request *request);
