/* Options, resources and values in a `#PBS` line. */
#include "lsp/completion.h"
#include "sched/pbs/options.h"

#include <string.h>

static void add_resources(Completion *completion, bool in_chunk)
{
    unsigned dialects = pbs_dialects_of(completion->scheduler);
    for (const PbsResource *row = pbs_resources; row < pbs_resources + pbs_resource_count; row++)
        if ((row->dialects & dialects) &&
            (row->level == LEVEL_CHUNK || (row->level == LEVEL_JOB && !in_chunk)))
            completion_add_key(completion, row->name, row->help);
    if (!completion->site)
        return;
    ARRAY_EACH(own, &completion->site->platform.resources)
        if (own->in_chunk == in_chunk && !pbs_resource_find(own->name, dialects))
            completion_add_key(completion, own->name,
                               text_format(completion->arena, "A resource of %s", completion->site->name));
}

static void add_new_values(Completion *completion, const Strings *values, Strings *seen)
{
    ARRAY_EACH(value, values)
        if (!strings_contain(seen, *value)) {
            ARRAY_PUSH(completion->arena, seen, *value);
            completion_add_value(completion, *value, NULL);
        }
}

static void complete_resource_value(Completion *completion, const char *name)
{
    completion_skip(completion, ":+");
    if (text_equal(name, "place"))
        completion_add_words(completion, "free pack scatter vscatter excl exclhost shared");
    if (text_equal(name, "qos"))
        complete_qos(completion);
    if (!completion->site)
        return;
    Strings seen = {0};
    ARRAY_EACH(own, &completion->site->platform.resources) {
        if (!text_equal_any_case(own->name, name))
            continue;
        add_new_values(completion, &own->values, &seen);
        if (own->type == RESOURCE_BOOLEAN)
            completion_add_words(completion, "true false");
    }
    ARRAY_EACH(kind, &completion->site->cluster.kinds) {
        const Setting *setting = settings_find(&kind->resources, name);
        if (setting)
            add_new_values(completion, &setting->values, &seen);
    }
}

/* Moves `typed` past `name=` and returns the name; NULL if there is no `=` yet. */
static const char *take_name(Completion *completion)
{
    const char *start = completion->typed, *equals = strchr(start, '=');
    if (!equals)
        return NULL;
    completion->typed = equals + 1;
    return text_lower(completion->arena, text_copy(completion->arena, start, (size_t)(equals - start)));
}

static void complete_chunk(Completion *completion, bool is_select)
{
    completion_skip(completion, "+");
    bool at_count = !strchr(completion->typed, ':');
    completion_skip(completion, ":");
    const char *name = take_name(completion);
    if (name) {
        complete_resource_value(completion, name);
    } else if (!at_count && is_select) {
        add_resources(completion, true);
    } else if (!at_count) {
        completion_add_key(completion, "ppn", "CPUs on each node");
        completion_add_key(completion, "gpus", "GPUs on each node");
        complete_names(completion, LIST_FEATURES);
    }
}

static void complete_value(Completion *completion, const PbsOption *row)
{
    completion_skip(completion, "\"',");
    if (text_equal(row->name, "-q")) {
        complete_partitions(completion);
    } else if (text_in(row->name, "-A -P")) {
        complete_accounts(completion);
    } else if (text_equal(row->name, "-l")) {
        const char *name = take_name(completion);
        if (!name)
            add_resources(completion, false);
        else if (text_in(name, "select nodes"))
            complete_chunk(completion, text_equal(name, "select"));
        else
            complete_resource_value(completion, name);
    } else if (!strchr(completion->typed, '=')) {
        completion_add_words(completion, row->values);
    }
}

static const PbsOption *option_with_value(const Completion *completion, const char *word)
{
    const PbsOption *row =
        *word == '-' ? pbs_option_find(word[1], pbs_dialects_of(completion->scheduler)) : NULL;
    return row && row->takes_value ? row : NULL;
}

void complete_pbs(Completion *completion, const char *previous)
{
    const char *word = completion->typed;
    const PbsOption *before = option_with_value(completion, previous),
                    *own = option_with_value(completion, word);
    if (before && !previous[2]) {
        complete_value(completion, before);
    } else if (own && word[2]) {
        completion->typed += 2;
        complete_value(completion, own);
    } else if (*word ? *word == '-' && strlen(word) <= 2 : !*previous) {
        for (const PbsOption *row = pbs_options; row < pbs_options + pbs_option_count; row++)
            if (row->dialects & pbs_dialects_of(completion->scheduler))
                completion_add(completion, ITEM_OPTION, row->name, row->name, row->help);
    }
}
