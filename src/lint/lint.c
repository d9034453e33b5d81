#include "lint/lint.h"

#include "checks/registry.h"

#include <stdlib.h>
#include <string.h>

static void run_rule(Check check)
{
    const Rule *rule = check.rule;
    check.job = check.submission->jobs.items[0];
    if (rule->on_submission)
        rule->on_submission(&check);
    ARRAY_EACH(job, &check.submission->jobs) {
        check.job = *job;
        if (rule->on_job)
            rule->on_job(&check);
        if (rule->on_option)
            ARRAY_EACH(option, &(*job)->options)
                if ((*option)->status == OPTION_EFFECTIVE)
                    rule->on_option(&check, *option);
    }
}

static int compare_findings(const void *left, const void *right)
{
    const Finding *a = *(Finding *const *)left, *b = *(Finding *const *)right;
    if (a->span.start != b->span.start)
        return a->span.start < b->span.start ? -1 : 1;
    return strcmp(a->rule, b->rule);
}

LintResult lint_command(Arena *arena, const Invocation *invocation, const Source *script,
                        const LintSettings *settings)
{
    LintResult result = {0};
    Findings all = {0};
    Platform *platform = ARENA_NEW(arena, Platform);
    *platform = (Platform){.scheduler = settings->scheduler, .submit_options = settings->submit_options};
    Reading reading = {arena, platform, script, invocation, invocation || settings->is_job, &all};
    const Submission *submission = sched_read(&reading);
    if (!submission)
        return result;
    const Body *body = arena_alloc(arena, 1024);
    ARRAY_PUSH(arena, &result.jobs, (LintedJob){submission, body});
    for (const Rule *const *rule = registry_rules; *rule; rule++)
        run_rule(
            (Check){arena, *rule, submission, NULL, body, settings->site, platform, settings->place, &all});
    ARRAY_EACH(finding, &all)
        if ((!settings->select.count || strings_contain(&settings->select, (*finding)->rule)) &&
            !strings_contain(&settings->ignore, (*finding)->rule))
            ARRAY_PUSH(arena, &result.findings, *finding);
    if (result.findings.count)
        qsort(result.findings.items, result.findings.count, sizeof(Finding *), compare_findings);
    return result;
}

LintResult lint_source(Arena *arena, const Source *source, const LintSettings *settings)
{
    return lint_command(arena, NULL, source, settings);
}

bool lint_knows_rule(const Site *site, const char *name)
{
    (void)site;
    return registry_find(name);
}

Text lint_site_comment(Arena *arena, const Source *source)
{
    const char *found = strstr(source->text, "# gpulint site=");
    if (!found)
        return (Text){0};
    size_t start = (size_t)(strchr(found, '=') + 1 - source->text);
    Span span = source_span(source, start, start + strcspn(source->text + start, " \t\r\n"));
    return (Text){VALUE_KNOWN, span_text(arena, span), span};
}
