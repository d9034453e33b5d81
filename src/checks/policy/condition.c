/* Groups, names and options. */
#include "checks/policy/condition.h"

#include "sched/token.h"

#include <string.h>

Outcome outcome_of(bool holds, Span span)
{
    return (Outcome){holds ? FACT_YES : FACT_NO, span};
}

const char *inquiry_fill(const Inquiry *inquiry, const char *text)
{
    return text ? token_replace(inquiry->check->arena, text, "{1}", inquiry->group ? inquiry->group : "")
                : NULL;
}

bool node_lists(const Node *node, const char *text)
{
    if (!node || node->text)
        return !node || text_equal(node->text, text);
    ARRAY_EACH(item, &node->children)
        if (text_equal(item->text, text))
            return true;
    return false;
}

const Pattern *inquiry_pattern(Inquiry *inquiry, const Node *node)
{
    return node ? pattern_compile(inquiry->check->arena, node->text, &inquiry->ran_away, &(Error){0}) : NULL;
}

bool inquiry_match(Inquiry *inquiry, const Pattern *pattern, const char *text)
{
    Match match = {.group = ""};
    if (pattern && !pattern_match(pattern, text, &match))
        return false;
    inquiry->group = *match.group ? match.group : inquiry->group;
    return true;
}

static Text known(const char *text, Span span)
{
    return (Text){text ? VALUE_KNOWN : VALUE_UNKNOWN, text, span};
}

static Text submit_directory(const Check *check, bool *is_hint)
{
    *is_hint = !check->place.directory;
    return known(*is_hint ? check->place.script_directory : check->place.directory, (Span){0});
}

/* Where the job's first program runs. */
static Text work_directory(const Check *check, bool *is_hint)
{
    const Commands *work = &check->survey->work;
    const Word *moved = work->count ? work->items[0]->context.directory : NULL;
    const char *path = moved ? word_symbolic(check->arena, moved) : NULL;
    bool stays =
        !moved || text_starts_with(path, "$SLURM_SUBMIT_DIR") || text_starts_with(path, "$PBS_O_WORKDIR");
    if (!stays)
        return known(strchr("/~$", *path) ? path : NULL, moved->span);
    if (check->job->directory.state != VALUE_ABSENT && !moved)
        return check->job->directory;
    return work->count && !work->items[0]->context.after_unreadable ? submit_directory(check, is_hint)
                                                                    : known(NULL, (Span){0});
}

static Text named_text(const Check *check, const char *key, Outcome *outcome)
{
    static const char *const submitters[] = {"sbatch", "srun", "salloc", "qsub"};
    const Job *job = check->job;
    const Cluster *cluster = &check->site->cluster;
    if (text_equal(key, "submitter"))
        return known(submitters[job->submitter], (Span){0});
    Span line = check->submitted_by ? check->submitted_by->span : (Span){0};
    if (text_equal(key, "submit_line"))
        return known(line.source ? span_text(check->arena, line) : NULL, line);
    if (text_equal(key, "submit_host"))
        return known(check->place.host, (Span){0});
    if (text_in(key, "submit_directory work_directory"))
        return (*key == 's' ? submit_directory : work_directory)(check, &outcome->is_hint);
    if (text_equal(key, "interpreter"))
        return check->submission->interpreter.state ? check->submission->interpreter : known(NULL, (Span){0});
    const struct {
        const char *key, *options;
        Text text;
        const char *fallback;
    } fields[] = {{"partition", "--partition -q", job->partition,
                   cluster->default_partition ? cluster->default_partition->name : ""},
                  {"qos", "--qos qos", job->qos, cluster->default_qos ? cluster->default_qos->name : ""},
                  {"account", "--account -A", job->account, ""},
                  {"constraint", "--constraint", job->constraint, ""},
                  {"gpu_type", "", job->gpu_type, ""},
                  {"node", "--nodelist", job->node_list, ""}};
    size_t i = 0;
    while (!text_equal(fields[i].key, key))
        i++;
    outcome->by_absence = fields[i].text.state == VALUE_ABSENT;
    return outcome->by_absence
               ? known(job_lacks(job, fields[i].options) ? fields[i].fallback : NULL, (Span){0})
               : fields[i].text;
}

static Outcome text_holds(Inquiry *inquiry, const Node *entry)
{
    Outcome outcome = {0};
    Text text = named_text(inquiry->check, entry->key, &outcome);
    if (text.state != VALUE_KNOWN)
        return (Outcome){0};
    /* A job that may go to any of several partitions is surely in the set only if all of them are. */
    Strings items =
        text_split(inquiry->check->arena, text.text, text_equal(entry->key, "partition") ? ',' : '\n');
    const Pattern *pattern = inquiry_pattern(inquiry, node_get(entry, "matches"));
    size_t matches = 0;
    ARRAY_EACH(item, &items)
        matches +=
            entry->kind == NODE_MAP ? inquiry_match(inquiry, pattern, *item) : node_lists(entry, *item);
    outcome.holds = matches == items.count ? FACT_YES : matches ? FACT_UNKNOWN : FACT_NO;
    outcome.span = text.span;
    return outcome;
}

static bool has_item(const char *list, const char *item)
{
    size_t length = strlen(item);
    for (const char *at = list; length && (at = strstr(at, item)); at++)
        if ((at == list || strchr(",:+&", at[-1])) && strchr(",:+&", at[length]))
            return true;
    return false;
}

static Outcome option_holds(Inquiry *inquiry, const Node *entry)
{
    const Job *job = inquiry->check->job;
    const Node *names = entry->kind == NODE_MAP ? node_get(entry, "name") : entry,
               *scope = node_get(entry, "scope");
    const Node *is = node_get(entry, "is"), *has = node_get(entry, "has"),
               *matches = node_get(entry, "matches");
    Outcome found = {FACT_NO};
    ARRAY_EACH(each, &job->options) {
        const Option *option = *each;
        if (option->status == OPTION_OVERRIDDEN || !node_lists(names, option->name) ||
            (scope && text_equal(scope->text, "chunk") != (option->scope == SCOPE_CHUNK)))
            continue;
        const char *value = option->value.text ? option->value.text : "";
        if (option->status != OPTION_EFFECTIVE ||
            ((is || has || matches) && option->value.state == VALUE_UNKNOWN))
            return (Outcome){0};
        bool holds = node_lists(is, value) && (!has || has_item(value, inquiry_fill(inquiry, has->text))) &&
                     inquiry_match(inquiry, inquiry_pattern(inquiry, matches), value);
        found = (Outcome){holds ? FACT_YES : FACT_NO, option->span, option};
        if (holds)
            return found;
    }
    if (found.option)
        return found;
    ARRAY_EACH(given, &job->platform->submit_options)
        if (!job->whole && node_lists(names, *given))
            return (Outcome){0};
    return (Outcome){job->doubtful ? FACT_UNKNOWN : FACT_NO, .by_absence = true};
}

static Outcome switch_holds(const Check *check, const Node *entry)
{
    const Job *job = check->job;
    bool wanted = false, value = false, certain = !job->doubtful;
    Span span = {0};
    node_bool(entry, &wanted, &(Error){0});
    if (text_equal(entry->key, "interactive")) {
        value = job->interactive;
    } else if (text_equal(entry->key, "array")) {
        value = job->array.state != VALUE_ABSENT;
        span = job->array.span;
    } else if (text_equal(entry->key, "exclusive")) {
        value = job->exclusive.value;
        certain &= job->exclusive.state != VALUE_UNKNOWN;
    } else if (text_equal(entry->key, "work")) {
        value = check->survey->work.count;
        certain = check->body->complete;
    } else {
        value = check->survey->gpu_use;
        span = value ? check->survey->gpu_use->span : span;
        certain = check->body->complete && !check->survey->work.count;
    }
    return value || certain ? outcome_of(value == wanted, span) : (Outcome){0};
}

/* Of several parts of which all, or any, must hold. The last place that bears on the result is kept. */
static Outcome combine(Inquiry *inquiry, const Node *parts, Fact deciding,
                       Outcome (*holds)(Inquiry *, const Node *))
{
    Outcome all = {deciding == FACT_NO ? FACT_YES : FACT_NO};
    ARRAY_EACH(part, &parts->children) {
        Outcome outcome = holds(inquiry, part);
        if (outcome.holds == deciding)
            return outcome;
        outcome.by_absence |= all.by_absence;
        outcome.is_hint |= all.is_hint;
        outcome.holds = all.holds == FACT_UNKNOWN ? FACT_UNKNOWN : outcome.holds;
        if (!outcome.span.source) {
            outcome.span = all.span;
            outcome.option = all.option;
            outcome.command = all.command;
        }
        all = outcome;
    }
    return all;
}

static Outcome entry_holds(Inquiry *inquiry, const Node *entry)
{
    switch (condition_type(entry->key)) {
    case CONDITION_GROUP:
        if (entry->kind == NODE_LIST)
            return combine(inquiry, entry, text_equal(entry->key, "all") ? FACT_NO : FACT_YES,
                           condition_holds);
        Outcome outcome = condition_holds(inquiry, entry);
        outcome.holds = outcome.holds == FACT_YES  ? FACT_NO
                        : outcome.holds == FACT_NO ? FACT_YES
                                                   : FACT_UNKNOWN;
        return outcome;
    case CONDITION_TEXT:
        return text_holds(inquiry, entry);
    case CONDITION_OPTION:
        return option_holds(inquiry, entry);
    case CONDITION_SWITCH:
        return switch_holds(inquiry->check, entry);
    case CONDITION_AMOUNT:
    case CONDITION_TIME:
    case CONDITION_SIZE:
        return amount_holds(inquiry, entry);
    default:
        return body_condition_holds(inquiry, entry);
    }
}

Outcome condition_holds(Inquiry *inquiry, const Node *condition)
{
    return combine(inquiry, condition, FACT_NO, entry_holds);
}
