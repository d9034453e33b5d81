/* `gpulint show --format json`: each job as its scheduler reads it. */
#pragma once

#include "lint/lint.h"

#include <stdio.h>

/* Every component of every job is one item. */
void report_jobs_json(FILE *stream, const LintResult *result);
