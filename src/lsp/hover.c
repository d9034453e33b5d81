/* Hover: the option or variable under the cursor, then the page of each finding there. */
#include "body/body.h"
#include "checks/registry.h"
#include "lsp/meaning.h"
#include "lsp/query.h"
#include "report/json_value.h"
#include "sched/token.h"

#include <string.h>

/* The narrowest option so far that holds the cursor. */
typedef struct {
    uint32_t offset;
    Span span;
    const Option *option;
    const Job *job;
    const Site *site;
} Hit;

static bool is_under(Span span, uint32_t offset)
{
    return span.source && span.start <= offset && (offset < span.end || offset == span.start);
}

static void search_options(Hit *hit, const Options *options, const Job *job, const Site *site)
{
    ARRAY_EACH(option, options) {
        Span span = span_in_file((*option)->span);
        if (is_under(span, hit->offset) &&
            (!hit->option || span.end - span.start < hit->span.end - hit->span.start))
            *hit = (Hit){hit->offset, span, *option, job, site};
    }
}

static Span describe_option(Prose *prose, const Query *query)
{
    Hit hit = {query->span.start};
    ARRAY_EACH(linted, &query->document->result.jobs) {
        const Submission *submission = linted->submission;
        ARRAY_EACH(job, &submission->jobs) {
            search_options(&hit, &(*job)->options, *job, linted->site);
            ARRAY_EACH(chunk, &(*job)->selection.chunks)
                search_options(&hit, &chunk->resources, *job, linted->site);
        }
        ARRAY_EACH(dead, &submission->dead)
            search_options(&hit, &dead->options, submission->jobs.items[0], linted->site);
        ARRAY_EACH(step, &linted->body->steps)
            if ((*step)->job)
                search_options(&hit, &(*step)->job->options, (*step)->job, linted->site);
    }
    if (hit.option)
        meaning_of_option(prose, hit.site, hit.job, hit.option);
    return hit.span;
}

static bool is_name_character(char character)
{
    return character && strchr(LETTERS DIGITS "_", character);
}

/* By the text and not by the parse, so that it works in a half-typed line and in a comment. */
static Span describe_variable(Prose *prose, const Query *query)
{
    const char *text = query->span.source->text;
    Span name = query->span;
    if (text[name.start] == '$')
        name.start = name.end += text[name.start + 1] == '{' ? 2 : 1;
    while (is_name_character(text[name.end]))
        name.end++;
    while (name.start && is_name_character(text[name.start - 1]))
        name.start--;
    const LintedJob *linted = document_job_at(query->document, name.start);
    const SchedulerVariable *variable = scheduler_variable_find(span_text(query->arena, name));
    if (!linted || !variable)
        return (Span){0};
    prose_code(prose, variable->name);
    prose_add(prose, ": %s.", variable->help);
    prose_paragraph(prose);
    ARRAY_EACH(directive, &linted->submission->directives)
        if (span_contains(span_in_file(*directive), name)) {
            prose_add(prose, "A directive is read before the job exists, so this stays as it is written.");
            return name;
        }
    meaning_of_variable(prose, linted->submission->jobs.items[0], variable);
    const Assignment *assignment = body_assignment(linted->body, variable->name);
    if (assignment && assignment->kind != ASSIGNMENT_EXPORT)
        prose_add(prose, " The script changes it on line %u.", span_line_number(assignment->span));
    return name;
}

static void describe_rule(Prose *prose, const Site *site, const Finding *finding)
{
    const Rule *rule = registry_find(finding->rule);
    const SiteRule *own = site && !rule ? site_rule(site, finding->rule) : NULL;
    if (!rule && !own)
        return;
    prose_section(prose);
    if (rule) {
        prose_page(prose, registry_page(prose->buffer.arena, rule));
        return;
    }
    prose_code(prose, own->name);
    prose_add(prose, " is a rule of %s: %s", site->title, own->message);
    prose_paragraph(prose);
    if (finding->citation)
        prose_add(prose, "Source: %s", finding->citation);
}

json_t *answer_hover(const Query *query)
{
    const Document *document = query->document;
    Prose prose = {{.arena = query->arena}, query->markdown};
    Span span = describe_variable(&prose, query);
    if (!span.source)
        span = describe_option(&prose, query);
    Strings rules = {0};
    ARRAY_EACH(each, &document->result.findings) {
        const Finding *finding = *each;
        if (!is_under(finding->span, query->span.start) || strings_contain(&rules, finding->rule))
            continue;
        ARRAY_PUSH(query->arena, &rules, finding->rule);
        describe_rule(&prose, document->settings.lint.site, finding);
        span = span.source ? span : finding->span;
    }
    if (!prose.buffer.length)
        return json_null();
    return json_pack("{s{ss so} so}", "contents", "kind", query->markdown ? "markdown" : "plaintext", "value",
                     json_value_text(query->arena, buffer_text(&prose.buffer)), "range",
                     lines_range(document->lines, span));
}
