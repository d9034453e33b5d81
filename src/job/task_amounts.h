/* The arithmetic of a request that is made in nodes and tasks, as Slurm's is. */
#pragma once

#include "job/job.h"

/* From the job's fields alone, so a caller may change a copy of a job and ask again. In a doubtful job
 * an absent field counts as unknown. */
Amounts task_amounts(const Job *job);
