/* Tells what is being typed: a directive, a gpulint comment, a variable, or the first word of an empty file.
 */
#include "lsp/completion.h"

#include "checks/registry.h"
#include "lsp/meaning.h"
#include "report/json_value.h"
#include "sched/token.h"

#include <string.h>

json_t *completion_add(Completion *completion, ItemKind kind, const char *label, const char *text,
                       const char *detail)
{
    Arena *arena = completion->arena;
    Span replaced = completion->query->span;
    replaced.start -= (uint32_t)strlen(completion->typed);
    json_t *item =
        json_pack("{so si ss so so*}", "label", json_value_text(arena, label), "kind", kind, "sortText",
                  text_format(arena, "%05zu", json_array_size(completion->items)), "textEdit",
                  lines_edit(completion->query->document->lines, replaced, json_value_text(arena, text)),
                  "detail", detail && *detail ? json_value_text(arena, detail) : NULL);
    json_array_append_new(completion->items, item);
    return item;
}

void completion_add_value(Completion *completion, const char *value, const char *detail)
{
    completion_add(completion, ITEM_VALUE, value, value, detail);
}

void completion_add_words(Completion *completion, const char *words)
{
    Strings each = words ? text_split(completion->arena, words, ' ') : (Strings){0};
    ARRAY_EACH(word, &each)
        completion_add_value(completion, *word, NULL);
}

void completion_add_key(Completion *completion, const char *name, const char *detail)
{
    Span cursor = completion->query->span;
    bool has_equals = cursor.source->text[cursor.end] == '=';
    completion_add(completion, ITEM_OPTION, name,
                   has_equals ? name : text_format(completion->arena, "%s=", name), detail);
}

void completion_skip(Completion *completion, const char *separators)
{
    for (const char *at = completion->typed; *at; at++)
        if (strchr(separators, *at))
            completion->typed = at + 1;
}

/* `rest` follows the directive's prefix. */
static void complete_directive(Completion *completion, const char *rest, bool is_pbs)
{
    const LintSettings *settings = &completion->query->document->settings.lint;
    const Site *site = settings->site;
    Scheduler of_site = site ? site->platform.scheduler : (Scheduler){0};
    Scheduler named = settings->scheduler.kind ? settings->scheduler : of_site;
    completion->site = !of_site.kind || scheduler_is_pbs_family(of_site) == is_pbs ? site : NULL;
    completion->scheduler = named.kind && scheduler_is_pbs_family(named) == is_pbs
                                ? named
                                : (Scheduler){is_pbs ? SCHEDULER_PBS_OR_TORQUE : SCHEDULER_SLURM};
    const char *previous = "";
    for (;;) {
        rest += strspn(rest, BLANKS);
        size_t length = strcspn(rest, BLANKS);
        if (*rest == '#')
            return;
        if (!rest[length])
            break;
        previous = text_copy(completion->arena, rest, length);
        rest += length;
    }
    completion->typed = rest;
    (is_pbs ? complete_pbs : complete_slurm)(completion, previous);
}

static void complete_comment(Completion *completion, const char *line)
{
    Arena *arena = completion->arena;
    const FileSettings *settings = &completion->query->document->settings;
    completion->typed = line;
    completion_skip(completion, "=," BLANKS);
    if (strstr(line, "site=") && completion->typed[-1] == '=') {
        Strings names = site_names(arena, &settings->profile_folders);
        ARRAY_EACH(name, &names)
            if (site_load(arena, *name, &settings->profile_folders, &(Error){0}))
                completion_add_value(completion, *name, NULL);
    } else if ((strstr(line, "disable=") || strstr(line, "disable-file=")) &&
               strchr("=,", completion->typed[-1])) {
        for (const Rule *const *rule = registry_rules; *rule; rule++)
            completion_add_value(completion, (*rule)->name, registry_summary(arena, *rule));
        for (size_t i = 0; settings->lint.site && i < settings->lint.site->rules.count; i++)
            completion_add_value(completion, settings->lint.site->rules.items[i].name,
                                 settings->lint.site->rules.items[i].message);
    }
}

static void complete_variable(Completion *completion, const char *line)
{
    const Query *query = completion->query;
    const LintedJob *linted = document_job_at(query->document, query->span.start);
    const char *dollar = strrchr(line, '$');
    if (!linted || !dollar)
        return;
    completion->typed = dollar + (dollar[1] == '{' ? 2 : 1);
    if (*completion->typed && !token_made_of(completion->typed, LETTERS DIGITS "_"))
        return;
    const Job *job = linted->submission->jobs.items[0];
    for (size_t i = 0; i < scheduler_variable_count; i++) {
        const SchedulerVariable *variable = &scheduler_variables[i];
        if (scheduler_variable_provision(variable, job) == PROVISION_FOREIGN)
            continue;
        Prose meaning = {{.arena = completion->arena}};
        meaning_of_variable(&meaning, job, variable);
        json_object_set_new(
            completion_add(completion, ITEM_VARIABLE, variable->name, variable->name, variable->help),
            "documentation", json_value_text(completion->arena, buffer_text(&meaning.buffer)));
    }
    ARRAY_EACH(name, &job->platform->variables)
        if (!scheduler_variable_find(*name))
            completion_add(completion, ITEM_VARIABLE, *name, *name, "Set by this site in every job");
}

/* An editor asks only once a letter has been typed, so the start of a recipe's name counts as nothing. */
static bool is_empty_file(Span typed)
{
    const char *text = typed.source->text;
    return strspn(text, BLANKS "\r\n") >= typed.start &&
           typed.start + strspn(text + typed.start, LETTERS DIGITS "-_") >= typed.end &&
           typed.end + strspn(text + typed.end, BLANKS "\r\n") == typed.source->length;
}

static const char *after_prefix(const char *line, const char *prefix)
{
    size_t length = strlen(prefix);
    return text_starts_with(line, prefix) && strspn(line + length, BLANKS) ? line + length : NULL;
}

json_t *answer_completion(const Query *query)
{
    Completion completion = {query, query->arena, json_array()};
    Span before = query->span;
    while (before.start && !strchr("\r\n", before.source->text[before.start - 1]))
        before.start--;
    const char *line = span_text(query->arena, before);
    line += strspn(line, BLANKS);
    const char *slurm = after_prefix(line, "#SBATCH"), *pbs = after_prefix(line, "#PBS");
    if (slurm || pbs) {
        complete_directive(&completion, slurm ? slurm : pbs, !slurm);
    } else if (strstr(line, "# gpulint ")) {
        complete_comment(&completion, line);
    } else if (is_empty_file(before)) {
        completion.typed = span_text(query->arena, before);
        complete_recipes(&completion);
    } else {
        complete_variable(&completion, line);
    }
    return json_pack("{sb so}", "isIncomplete", false, "items", completion.items);
}
