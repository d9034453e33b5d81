/* Options and values in an `#SBATCH` line. */
#include "lsp/completion.h"
#include "lsp/meaning.h"
#include "sched/slurm/options.h"

#include <string.h>

/* Of over a hundred options, these come first. */
#define USUAL_OPTIONS                                                                                        \
    "--account --array --constraint --cpus-per-task --error --gpus --gpus-per-node --gres --job-name "       \
    "--mail-type --mail-user --mem --nodes --ntasks --ntasks-per-node --output --partition --qos --time"

static void add_options(Completion *completion, bool usual)
{
    const Site *site = completion->site;
    for (const SlurmOption *row = slurm_options; row < slurm_options + slurm_option_count; row++) {
        if (text_in(row->name, USUAL_OPTIONS) != usual ||
            row != slurm_option_named(row->name, SUBMIT_SBATCH, completion->scheduler.release) ||
            (row->plugin && !(site && strings_contain(&site->platform.plugin_options, row->name))))
            continue;
        const char *help =
            row->letter ? text_format(completion->arena, "%s (-%c)", row->help, row->letter) : row->help;
        if (row->argument == SLURM_REQUIRED_ARGUMENT)
            completion_add_key(completion, row->name, help);
        else
            completion_add(completion, ITEM_OPTION, row->name, row->name, help);
    }
}

static void complete_log_name(Completion *completion)
{
    if (!*completion->typed) {
        completion_add_value(completion, "%x-%j.out", "the job's name and number");
        completion_add_value(completion, "%x-%A_%a.out", "one file for each index of an array");
    }
    const char *percent = strrchr(completion->typed, '%');
    completion->typed = percent && !percent[1] ? percent : "";
    for (size_t i = 0; i < log_pattern_count; i++)
        completion_add_value(completion, log_patterns[i].pattern, log_patterns[i].help);
}

static void complete_gres(Completion *completion)
{
    if (text_starts_with(completion->typed, "gpu:")) {
        completion->typed += strlen("gpu:");
        if (!strchr(completion->typed, ':'))
            complete_gpu_types(completion, "");
    } else if (!strchr(completion->typed, ':')) {
        completion_add_value(completion, "gpu", "GPUs of any type, as in gpu:2");
        complete_gpu_types(completion, "gpu:");
        complete_names(completion, LIST_GRES);
    }
}

static void complete_value(Completion *completion, const SlurmOption *row)
{
    const char *name = slurm_option_main_name(row);
    if (meaning_takes_log_patterns(name)) {
        complete_log_name(completion);
        return;
    }
    completion_skip(completion, row->grammar == GRAMMAR_CONSTRAINT ? "\"',&|([" : "\"',");
    if (text_equal(name, "--partition"))
        complete_partitions(completion);
    else if (text_equal(name, "--qos"))
        complete_qos(completion);
    else if (text_equal(name, "--account"))
        complete_accounts(completion);
    else if (row->grammar == GRAMMAR_GRES)
        complete_gres(completion);
    else if (strchr(completion->typed, ':'))
        return;
    else if (row->grammar == GRAMMAR_GPUS)
        complete_gpu_types(completion, "");
    else if (row->grammar == GRAMMAR_CONSTRAINT)
        complete_names(completion, LIST_FEATURES);
    else if (row->grammar == GRAMMAR_LICENSES)
        complete_names(completion, LIST_LICENSES);
    else
        completion_add_words(completion, row->values);
}

/* The option that a word starts with, or NULL. `rest` is what follows its name. */
static const SlurmOption *option_of(const Completion *completion, const char *word, const char **rest)
{
    int release = completion->scheduler.release;
    if (word[0] != '-' || !word[1])
        return NULL;
    *rest = word[1] == '-' ? word + strcspn(word, "=") : word + 2;
    if (word[1] != '-')
        return slurm_option_lettered(word[1], SUBMIT_SBATCH, release);
    const char *name = text_copy(completion->arena, word, (size_t)(*rest - word));
    const SlurmOption *row = slurm_option_named(name, SUBMIT_SBATCH, release);
    return row ? row
               : slurm_option_abbreviated(completion->arena, name, SUBMIT_SBATCH, release, &(Strings){0});
}

void complete_slurm(Completion *completion, const char *previous)
{
    const char *word = completion->typed, *rest = "";
    const SlurmOption *row = option_of(completion, previous, &rest);
    if (row && !*rest && row->argument == SLURM_REQUIRED_ARGUMENT) {
        complete_value(completion, row);
        return;
    }
    rest = "";
    row = option_of(completion, word, &rest);
    if (row && *rest) {
        completion->typed = rest + (*rest == '=');
        complete_value(completion, row);
    } else if (*word ? *word == '-' && !strchr(word, '=') : !*previous) {
        add_options(completion, true);
        add_options(completion, false);
    }
}
