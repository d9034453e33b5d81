/* What an option, its value or a scheduler's variable comes to, for hovers, hints and completion. */
#pragma once

#include "body/scheduler_variables.h"
#include "lsp/prose.h"
#include "site/site.h"

/* A `%j` in the name of one of Slurm's logs. */
typedef struct {
    const char *pattern, *help;
} LogPattern;

extern const LogPattern log_patterns[];
extern const size_t log_pattern_count;

bool meaning_takes_log_patterns(const char *option_name);
/* "24 minutes" if the option's value is a time; else NULL. */
const char *meaning_of_time(Arena *arena, const Job *job, const Option *option);
/* `site` may be NULL. */
void meaning_of_option(Prose *prose, const Site *site, const Job *job, const Option *option);
/* One sentence on whether the job's header sets the variable, and to what. */
void meaning_of_variable(Prose *prose, const Job *job, const SchedulerVariable *variable);
