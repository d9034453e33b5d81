#include "sched/sched.h"

#include "sched/pbs/pbs.h"
#include "sched/slurm/slurm.h"

static Scheduler choose_scheduler(const Reading *reading)
{
    Scheduler named = reading->platform->scheduler;
    if (reading->invocation && reading->invocation->submitter == SUBMIT_QSUB)
        return scheduler_is_pbs_family(named) ? named : (Scheduler){SCHEDULER_PBS_OR_TORQUE};
    if (reading->invocation)
        return named.kind == SCHEDULER_SLURM ? named : (Scheduler){SCHEDULER_SLURM};

    bool slurm = text_contains(reading->script->text, "#SBATCH");
    if (!slurm && !text_contains(reading->script->text, "#PBS") && !reading->is_job)
        return (Scheduler){SCHEDULER_UNKNOWN};
    return named.kind ? named : (Scheduler){slurm ? SCHEDULER_SLURM : SCHEDULER_PBS_OR_TORQUE};
}

static Text read_interpreter(Arena *arena, const Source *script)
{
    if (!script || !text_starts_with(script->text, "#!"))
        return (Text){0};
    Span span = source_line(script, 0);
    span.start += 2;
    return (Text){VALUE_KNOWN, span_text(arena, span), span};
}

Submission *sched_read(const Reading *reading)
{
    Scheduler scheduler = choose_scheduler(reading);
    if (scheduler.kind == SCHEDULER_UNKNOWN)
        return NULL;
    Submission *submission = ARENA_NEW(reading->arena, Submission);
    submission->scheduler = scheduler;
    submission->script = reading->script;
    submission->interpreter = read_interpreter(reading->arena, reading->script);
    (scheduler.kind == SCHEDULER_SLURM ? slurm_read : pbs_read)(reading, submission);
    return submission;
}

size_t sched_first_operand(Arena *arena, const Invocation *invocation)
{
    return (invocation->submitter == SUBMIT_QSUB ? pbs_first_operand : slurm_first_operand)(arena,
                                                                                            invocation);
}
