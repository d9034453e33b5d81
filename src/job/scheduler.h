/* Which scheduler reads a job, as far as that is known. */
#pragma once

#include "base/text.h"

typedef enum {
    SCHEDULER_UNKNOWN,
    SCHEDULER_SLURM,
    SCHEDULER_PBS, /* OpenPBS and PBS Professional */
    SCHEDULER_TORQUE,
    SCHEDULER_PBS_OR_TORQUE, /* only what both refuse is an error */
} SchedulerKind;

typedef struct {
    SchedulerKind kind;
    int release; /* 22.05 is 2205; 0 if unknown */
} Scheduler;

/* `slurm`, `pbs`, `torque` or `pbs-or-torque`, perhaps with a release: `slurm:22.05`, `pbs:2022.1.3`. */
bool scheduler_parse(const char *text, Scheduler *scheduler);
/* As in JSON: "slurm", "pbs" or "torque". */
const char *scheduler_name(Scheduler scheduler);
/* As in messages: "Slurm", "PBS" or "Torque". */
const char *scheduler_title(Scheduler scheduler);
/* Takes `#PBS` and `qsub`, in whichever dialect. */
bool scheduler_is_pbs_family(Scheduler scheduler);
