/* Every line that is, or was meant to be, a directive. */
#pragma once

#include "sched/sched.h"

typedef struct {
    Span line, prefix; /* the prefix runs from the start of the line */
    bool for_pbs;
    bool exact;       /* the prefix is as its scheduler wants it */
    DeadCause cause;  /* if it is not */
    bool in_header;   /* above the first command */
    bool makes_a_job; /* a file with this line is a job script */
} Lookalike;

typedef ARRAY(Lookalike) Lookalikes;

/* A quick look: false if the text surely has none. */
bool lookalikes_possible(const Source *source);
/* The bytes in all of them, wherever they stand. */
size_t lookalikes_size(const Source *source);
/* Leaves out those in here-documents and strings, and below the script's end. `is_script` says that it is
 * a shell script even without `#!` or a script's name. `kept` holds a parse between calls. */
Lookalikes lookalikes_find(Arena *arena, const Source *source, bool is_script, const Script **kept);
/* Fills in the submission's dead directives, and gives their options to its last job as ignored ones. */
void lookalikes_list_dead(const Reading *reading, Submission *submission);
