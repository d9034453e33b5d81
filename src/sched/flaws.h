/* Text in a directive that cannot be meant as it stands: pasted characters, variables, placeholders. */
#pragma once

#include "sched/lookalikes.h"

void flaws_find(Arena *arena, const Lookalikes *lines, Submission *submission);
/* Learns from a trial reading which of the submission's flaws are refused, and returns the script with
 * those mended. */
const Source *flaws_judge_and_mend(const Reading *trial, const Submission *attempt, Submission *submission);
