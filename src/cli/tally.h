/* What a run has found so far, for the summary, `--statistics` and the exit status. */
#pragma once

#include "config/resolver.h"

#include <stdio.h>

typedef struct {
    const char *rule;
    Severity severity;
    int64_t count;
} RuleCount;

/* Start with (Tally){.arena = arena}. */
typedef struct {
    Arena *arena;
    int64_t files, scripts, fixed;
    int64_t by_severity[SEVERITY_ERROR + 1], by_safety[FIX_SAFE + 1];
    ARRAY(RuleCount) rules;
    Strings site_sentences;
} Tally;

void tally_add(Tally *tally, Arena *scratch, const LintResult *result, const FileSettings *settings);
bool tally_reaches(const Tally *tally, Severity level);
/* "1 error, 2 warnings", or "no findings" */
const char *tally_counts(const Tally *tally);
void tally_print_summary(const Tally *tally, FILE *stream);
/* One line a rule, the most frequent first. */
void tally_print_statistics(Tally *tally, FILE *stream);
