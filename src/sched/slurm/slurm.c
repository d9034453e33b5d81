#include "sched/slurm/slurm.h"

void slurm_read(const Reading *reading, Submission *submission)
{
    Job *job = ARENA_NEW(reading->arena, Job);
    *job = (Job){.scheduler = submission->scheduler, .platform = reading->platform, .doubtful = true};
    ARRAY_PUSH(reading->arena, &submission->jobs, job);
}

size_t slurm_first_operand(Arena *arena, const Invocation *invocation)
{
    (void)arena;
    return invocation->arguments.count;
}
