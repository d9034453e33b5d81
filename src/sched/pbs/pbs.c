/* Finds the directives, lays the command line over them, and settles the dialect. */
#include "sched/pbs/pbs.h"

#include "job/chunk_amounts.h"
#include "sched/pbs/reader.h"

#include <string.h>

unsigned pbs_reader_dialect(const PbsReader *reader)
{
    return reader->torque ? IN_TORQUE : IN_PBS;
}

const char *pbs_reader_title(const PbsReader *reader)
{
    return reader->torque ? "Torque" : "PBS";
}

static bool is_continued(Span line)
{
    const char *text = line.source->text;
    while (line.end > line.start && strchr(BLANKS, text[line.end - 1]))
        line.end--;
    return line.end > line.start && text[line.end - 1] == '\\';
}

static void scan_script(const Reading *reading, Submission *submission)
{
    const Source *script = reading->script;
    for (uint32_t at = 0; at < script->length;) {
        Span line = source_line(script, at);
        const char *text = script->text + at, *first = text + strspn(text, " \t\r\f\v");
        at = source_next_line(script, at);
        if (text_starts_with(first, "#PBS")) {
            for (; at < script->length && is_continued(line); at = source_next_line(script, at))
                line.end = source_line(script, at).end;
            ARRAY_PUSH(reading->arena, &submission->directives, line);
        } else if (first < script->text + line.end && *first != '#' && *text != ':') {
            submission->first_command = line;
            return;
        }
    }
}

static bool replaces(const PbsReader *reader, const Option *later, const Option *earlier)
{
    Arena *arena = reader->reading->arena;
    if (later->origin != earlier->origin || later->scope != SCOPE_RESOURCE || reader->torque)
        return true;
    /* qsub keeps the first of a resource, but only sees a repeat if it is spelt alike. */
    return !text_equal(span_text(arena, later->name_span), span_text(arena, earlier->name_span));
}

static void settle_options(const PbsReader *reader)
{
    enum { DISTINCT_LIMIT = 512 };
    Options winners = {0};
    ARRAY_EACH(each, &reader->job->options) {
        Option *option = *each, **rival = NULL;
        ARRAY_EACH(winner, &winners)
            if ((*winner)->scope == option->scope && text_equal((*winner)->name, option->name))
                rival = winner;
        if (!rival || text_equal(option->name, "depend")) {
            if (!rival && winners.count < DISTINCT_LIMIT)
                ARRAY_PUSH(reader->reading->arena, &winners, option);
            continue;
        }
        Option *loser = replaces(reader, option, *rival) ? *rival : option;
        *rival = loser == option ? *rival : option;
        loser->winner = *rival;
        if (loser->status == OPTION_EFFECTIVE)
            loser->status = OPTION_OVERRIDDEN;
    }
}

static void check_options(const PbsReader *reader)
{
    ARRAY_EACH(each, &reader->job->options) {
        Option *option = *each;
        if (option->scope == SCOPE_OPTION && option->status != OPTION_REFUSED)
            pbs_check_option(reader, option);
        else if (option->scope == SCOPE_ATTRIBUTE && option->status == OPTION_EFFECTIVE)
            pbs_check_attribute(reader, option);
        else if (option->scope == SCOPE_RESOURCE && option->status == OPTION_EFFECTIVE)
            pbs_check_resource(reader, option);
    }
}

static PbsReader start_job(const Reading *reading, Scheduler scheduler, bool torque)
{
    Job *job = ARENA_NEW(reading->arena, Job);
    *job = (Job){.scheduler = scheduler,
                 .submitter = SUBMIT_QSUB,
                 .whole = reading->invocation && reading->invocation->is_complete,
                 .doubtful = reading->is_fragment,
                 .platform = reading->platform};
    return (PbsReader){reading, torque, scheduler.release, job};
}

static Job *read_job(const Reading *reading, const Submission *submission, bool torque)
{
    PbsReader reader = start_job(reading, submission->scheduler, torque);
    const Invocation *invocation = reading->invocation;
    ARRAY_EACH(directive, &submission->directives) {
        const char *text = directive->source->text;
        const char *prefix = strchr(text + directive->start, '#');
        Tokens tokens = pbs_split_directive(&reader, *directive, (uint32_t)(prefix + strlen("#PBS") - text));
        pbs_read_options(&reader, &tokens);
    }
    if (invocation) {
        Tokens tokens = tokens_of_invocation(reading->arena, invocation);
        pbs_read_options(&reader, &tokens);
    }
    reader.job->anchor = submission->directives.count ? submission->directives.items[0]
                         : invocation                 ? invocation->span
                                                      : source_line(reading->script, 0);
    settle_options(&reader);
    check_options(&reader);
    pbs_read_selection(&reader);
    pbs_check_combinations(&reader);
    pbs_fill_fields(&reader);
    reader.job->amounts = chunk_amounts(reader.job);
    return reader.job;
}

static bool has_any(const Job *job, const char *names)
{
    ARRAY_EACH(option, &job->options)
        if (text_in((*option)->name, names))
            return true;
    return false;
}

static bool shows_torque(const Job *job)
{
    ARRAY_EACH(each, &job->options) {
        const Option *option = *each;
        if (option->status != OPTION_EFFECTIVE)
            continue;
        bool is_stray = text_equal(option->name, "-d") && option->value.text[0] == '-';
        if ((text_in(option->name, "-t -d -w -D -F -L -T x procs naccesspolicy") && !is_stray) ||
            (option->scope == SCOPE_CHUNK && text_equal(option->name, "gpus")))
            return true;
    }
    return false;
}

/* With no sign of either dialect, only what both refuse is an error. The rest is a warning, unless the
 * script has the look of Torque, where comments and free names are everyday. */
static void keep_doubtful_findings(const Reading *reading, const Reading *as_pbs, const Reading *as_torque,
                                   bool leans_to_torque)
{
    enum { COMPARISON_LIMIT = 256 };
    ARRAY_EACH(each, as_pbs->findings) {
        Finding *finding = *each;
        Span line = source_line(finding->span.source, finding->span.start);
        bool few = as_torque->findings->count < COMPARISON_LIMIT;
        bool also_torque = false;
        for (size_t i = 0; few && i < as_torque->findings->count; i++)
            also_torque |= span_contains(line, as_torque->findings->items[i]->span);
        if (!also_torque && leans_to_torque)
            continue;
        if (finding->severity == SEVERITY_ERROR && !(few && reading_first_error(as_torque, line))) {
            finding->severity = SEVERITY_WARNING;
            finding->message = text_format(reading->arena, "%s (Torque lets it pass)", finding->message);
        }
        ARRAY_PUSH(reading->arena, reading->findings, finding);
    }
}

static Job *read_either(const Reading *reading, Submission *submission)
{
    Reading as_pbs = reading_trial(reading), as_torque = reading_trial(reading);
    Job *job = read_job(&as_pbs, submission, false);
    const Reading *chosen = &as_pbs;
    if (has_any(job, "select place ngpus mpiprocs ompthreads -R") || job_option(job, "-J")) {
        submission->scheduler.kind = SCHEDULER_PBS;
    } else {
        Job *torque_job = read_job(&as_torque, submission, true);
        if (!shows_torque(torque_job)) {
            bool leans_to_torque =
                has_any(job, "nodes") || (reading->script && strstr(reading->script->text, "PBS_ARRAYID"));
            keep_doubtful_findings(reading, &as_pbs, &as_torque, leans_to_torque);
            return leans_to_torque && !reading_first_error(&as_torque, (Span){0}) ? torque_job : job;
        }
        submission->scheduler.kind = SCHEDULER_TORQUE;
        job = torque_job;
        chosen = &as_torque;
    }
    ARRAY_EACH(finding, chosen->findings)
        ARRAY_PUSH(reading->arena, reading->findings, *finding);
    job->scheduler = submission->scheduler;
    return job;
}

void pbs_read(const Reading *reading, Submission *submission)
{
    if (reading->script)
        scan_script(reading, submission);
    SchedulerKind kind = submission->scheduler.kind;
    Job *job = kind == SCHEDULER_PBS_OR_TORQUE ? read_either(reading, submission)
                                               : read_job(reading, submission, kind == SCHEDULER_TORQUE);
    ARRAY_PUSH(reading->arena, &submission->jobs, job);
}

Options pbs_read_line(const Reading *reading, Scheduler scheduler, Span line, uint32_t start)
{
    PbsReader reader = start_job(reading, scheduler, scheduler.kind != SCHEDULER_PBS);
    Tokens tokens = pbs_split_directive(&reader, line, start);
    if (scheduler.kind == SCHEDULER_PBS_OR_TORQUE)
        ARRAY_EACH(token, &tokens)
            reader.torque &=
                !text_contains(token->text.text, "select=") && !text_starts_with(token->text.text, "-J");
    pbs_read_options(&reader, &tokens);
    check_options(&reader);
    pbs_read_selection(&reader);
    return reader.job->options;
}

size_t pbs_first_operand(const Invocation *invocation)
{
    size_t index = 0;
    for (const Text *words = invocation->arguments.items; index < invocation->arguments.count; index++) {
        const char *word = words[index].text;
        if (word[0] != '-' || !word[1] || text_equal(word, "--"))
            break;
        const PbsOption *option = NULL;
        while (*++word && !((option = pbs_option_find(*word, IN_BOTH)) && option->takes_value))
            ;
        index += *word && !word[1];
    }

    return index < invocation->arguments.count ? index : invocation->arguments.count;
}
