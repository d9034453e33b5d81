/* The scheduler's variables, its working directory and its launcher, in the body. */
#include "generate/converter.h"

#include "base/quote.h"
#include "sched/token.h"

#include <string.h>

static bool is_native(const char *name, SchedulerKind target)
{
    const SchedulerVariable *variable = scheduler_variable_find(name);
    if (!variable)
        return target == SCHEDULER_SLURM ? !text_starts_with(name, "PBS_") : !text_starts_with(name, "SLURM");
    return variable->scheduler == target ||
           (variable->scheduler == SCHEDULER_PBS_OR_TORQUE && target != SCHEDULER_SLURM);
}

/* A variable with no counterpart keeps its name, and is set at the top if the header settles its value. */
static void provide(Converter *converter, const char *name, Span span, Strings *provided)
{
    Arena *arena = converter->arena;
    if (strings_contain(provided, name) || provided->count > 100)
        return;
    ARRAY_PUSH(arena, provided, name);
    const SchedulerVariable *variable = scheduler_variable_find(name);
    Text value = variable ? scheduler_variable_value(arena, variable, converter->job) : (Text){0};
    bool can_set = converter->body->state == BODY_READ;
    if (can_set && text_equal(name, "PBS_NODEFILE"))
        ARRAY_PUSH(
            arena, &converter->prologue,
            "PBS_NODEFILE=$(mktemp) && export PBS_NODEFILE && srun hostname | sort > \"$PBS_NODEFILE\"");
    else if (can_set && value.state == VALUE_KNOWN)
        ARRAY_PUSH(arena, &converter->prologue,
                   text_format(arena, "export %s=%s", name, quote_for_shell(arena, value.text)));
    else
        converter_report(converter, span, "`%s` has no equivalent in %s, and will be empty", name,
                         scheduler_title(converter->target));
}

/* PBS's `NCPUS` is a whole chunk's, and so a task's only if the chunk has one. */
static const char *counterpart(const Converter *converter, const char *name)
{
    const Job *job = converter->job;
    bool has_ranks = job->amounts.tasks_per_node.min > 1 || job->tasks_per_node.value > 1 ||
                     (job->selection.chunks.count && job->selection.chunks.items[0].mpi_processes.value > 1);
    if (text_equal(name, "NCPUS") && converter->target.kind == SCHEDULER_SLURM && has_ranks)
        return job_option(job, "ompthreads") ? "OMP_NUM_THREADS" : "SLURM_CPUS_ON_NODE";
    if (text_equal(name, "SLURM_CPUS_PER_TASK") && job->amounts.tasks_per_node.max > 1)
        return NULL;
    return scheduler_variable_counterpart(name, converter->target.kind);
}

static bool is_in_arithmetic(const Source *script, size_t at)
{
    enum { REACH = 200 };
    for (size_t i = at; i > 1 && at - i < REACH && script->text[i - 1] != '\n'; i--)
        if (script->text[i - 1] == script->text[i - 2] && strchr("()", script->text[i - 1]))
            return script->text[i - 1] == '(';
    return false;
}

static bool is_expanded(const Source *script, size_t at)
{
    const char *text = script->text;
    size_t start = at - (at > 2 && strchr("#!", text[at - 1]) && text[at - 2] == '{');
    start -= start > 1 && text[start - 1] == '{';
    return (start && text[start - 1] == '$') || is_in_arithmetic(script, at);
}

/* Renames it where that keeps the meaning, and otherwise sets the old name at the top. */
static void carry_over(Converter *converter, const char *name, const char *own, Span span, Strings *provided)
{
    bool is_shell = converter->body->state == BODY_READ;
    /* PBS's identifiers are like `12[3].server`. */
    bool needs_number = is_shell && text_starts_with(name, "SLURM") &&
                        text_in(own, "PBS_JOBID PBS_ARRAY_ID") &&
                        (text_equal(own, "PBS_ARRAY_ID") || is_in_arithmetic(span.source, span.start));
    if (!needs_number && (!is_shell || is_expanded(span.source, span.start))) {
        ARRAY_PUSH(converter->arena, &converter->edits, (Edit){span, own});
    } else if (!strings_contain(provided, name)) {
        ARRAY_PUSH(converter->arena, provided, name);
        ARRAY_PUSH(converter->arena, &converter->prologue,
                   text_format(converter->arena, "export %s=\"${%s}\"", name,
                               needs_number ? "PBS_JOBID%%[!0-9]*" : own));
    }
}

/* By the text, so that strings, here-documents and other languages are covered too. */
static void convert_variables(Converter *converter)
{
    const Source *script = converter->submission->script;
    const Body *body = converter->body;
    Strings provided = {0};
    for (size_t at = converter->submission->first_command.start, length; at < script->length;
         at += length ? length : 1) {
        const char *text = script->text + at;
        length = strspn(text, LETTERS DIGITS "_");
        if (!text_starts_with(text, "PBS_") && !text_starts_with(text, "SLURM_") &&
            !text_starts_with(text, "SLURMD_") && !text_starts_with(text, "NCPUS"))
            continue;
        const char *name = text_copy(converter->arena, text, length), *own = counterpart(converter, name);
        bool is_ncpus = text_starts_with(name, "NCPUS");
        if (is_native(name, converter->target.kind) || spans_find(&body->surface.comments, (uint32_t)at) ||
            (body_assignment(body, name) && !scheduler_variable_find(name)) ||
            (is_ncpus && (length != strlen("NCPUS") || body_assignment(body, name) ||
                          converter->job->scheduler.kind == SCHEDULER_SLURM)))
            continue;
        /* A script that tests for both schedulers' variables already runs under either. */
        const VariableRead *native =
            scheduler_variable_find(own ? own : "") ? body_variable_read(body, own) : NULL;
        if (native && native->is_test)
            continue;
        if (own)
            carry_over(converter, name, own, source_span(script, at, at + length), &provided);
        else
            provide(converter, name, source_span(script, at, at + length), &provided);
    }
}

static void convert_steps(Converter *converter)
{
    ARRAY_EACH(each, &converter->body->steps) {
        const Wrapper *wrapper = (*each)->wrapper;
        bool is_foreign = converter->target.kind == SCHEDULER_SLURM
                              ? text_in(wrapper->name, "pbsdsh pbs_tmrsh")
                              : wrapper->kind == WRAPPER_SRUN;
        if (!is_foreign)
            continue;
        /* Torque has a slot for each core, and its mpiexec would fill them all. */
        bool keeps_ranks =
            converter->target.kind != SCHEDULER_TORQUE || converter->job->amounts.cpus_per_task.max == 1;
        bool is_plain = wrapper->kind == WRAPPER_SRUN && !wrapper->arguments.count && keeps_ranks &&
                        wrapper->word->literal && wrapper->word->defined.source == converter->body->source;
        if (is_plain)
            ARRAY_PUSH(converter->arena, &converter->edits, (Edit){wrapper->word->defined, "mpiexec"});
        else
            converter_report(converter, wrapper->word->span, "%s has no `%s`; use `%s`",
                             scheduler_title(converter->target), wrapper->name,
                             wrapper->kind == WRAPPER_SRUN ? "mpiexec" : "srun");
    }
    ARRAY_EACH(command, &converter->body->commands)
        if (command_is(*command, converter->target.kind == SCHEDULER_SLURM
                                     ? "qsub qstat qdel qalter"
                                     : "sbatch scontrol squeue scancel sacct sbcast seff"))
            converter_report(converter, (*command)->program->span, "%s has no `%s`",
                             scheduler_title(converter->target), (*command)->name);
}

/* sbatch would read any line of the body that starts so. The late directives among them are commented out. */
static bool keeps_pbs_lines(const Submission *submission)
{
    size_t lines = 0;
    for (const char *at = submission->script->text + submission->first_command.start;
         (at = strstr(at, "\n#PBS")); at++)
        lines++;
    ARRAY_EACH(dead, &submission->dead)
        if (dead->cause == DEAD_LATE && lines &&
            text_starts_with(dead->line.source->text + dead->line.start, "#PBS"))
            lines--;
    return lines;
}

void convert_body(Converter *converter)
{
    Arena *arena = converter->arena;
    const Submission *submission = converter->submission;
    bool from_slurm = converter->job->scheduler.kind == SCHEDULER_SLURM,
         to_slurm = converter->target.kind == SCHEDULER_SLURM;
    ARRAY_EACH(dead, &submission->dead) {
        /* sbatch would read a `#PBS` line that qsub ignored. */
        if (dead->cause != DEAD_LATE || from_slurm == to_slurm)
            continue;
        ARRAY_PUSH(arena, &converter->edits,
                   (Edit){source_span(dead->line.source, dead->line.start, dead->line.start),
                          "# gpulint: had no effect: "});
    }
    if (!submission->first_command.source || (from_slurm && to_slurm))
        return;
    if (to_slurm && keeps_pbs_lines(submission))
        converter_add(converter, NULL, "--ignore-pbs");
    if (from_slurm) {
        Strings rest = converter->prologue;
        converter->prologue = (Strings){0};
        ARRAY_PUSH(arena, &converter->prologue, "cd \"$PBS_O_WORKDIR\" || exit");
        ARRAY_EACH(line, &rest)
            ARRAY_PUSH(arena, &converter->prologue, *line);
    }
    convert_variables(converter);
    convert_steps(converter);
    if (converter->prologue.count && converter->body->state == BODY_NOT_SHELL) {
        converter_report(converter, submission->first_command,
                         "this is no shell script, so it must do this itself: %s",
                         strings_join(arena, &converter->prologue, "; "));
        converter->prologue.count = 0;
    }
}
