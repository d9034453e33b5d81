/* qsub's reading of directives and of its command line, in OpenPBS and Torque. */
#pragma once

#include "sched/sched.h"

/* Fills in the directives, the first command and the jobs. The submission comes with its scheduler,
 * script and interpreter; a dialect that is in doubt is settled here if the script shows it. */
void pbs_read(const Reading *reading, Submission *submission);
size_t pbs_first_operand(Arena *arena, const Invocation *invocation);
