/* A job's allocation, drawn for a terminal. */
#pragma once

#include "lint/lint.h"

const char *report_job_text(Arena *arena, const LintedJob *linted, const Job *job, bool colour);
/* "2 nodes, 8 tasks, 8 GPUs, 96 GPU-hours" */
const char *report_job_totals(Arena *arena, const Job *job);
