/* qsub's reading of directives and of its command line, in OpenPBS and Torque. */
#pragma once

#include "sched/sched.h"

/* Fills in the directives, the first command and the jobs. The submission comes with its scheduler,
 * script and interpreter; a dialect that is in doubt is settled here if the script shows it. */
void pbs_read(const Reading *reading, Submission *submission);
/* The options of one line from `start` on, as if it were the only directive. */
Options pbs_read_line(const Reading *reading, Scheduler scheduler, Span line, uint32_t start);
size_t pbs_first_operand(const Invocation *invocation);
