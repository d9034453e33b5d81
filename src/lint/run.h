/* Running the rules on one submission, and what the site and the user make of their findings. */
#pragma once

#include "lint/lint.h"

/* The check's findings, which may hold the readers' already, end as the site wants them. */
void run_rules(Check check);
/* Applies the user's levels. False if the finding is not to be reported. */
bool grade_finding(const LintSettings *settings, Finding *finding);
/* Whether the user's selection lets the rule report. */
bool rule_is_wanted(const LintSettings *settings, const char *rule);
