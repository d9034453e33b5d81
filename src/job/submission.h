/* What the scheduler is handed: a script, a submit command, or both. */
#pragma once

#include "job/job.h"

typedef enum {
    DEAD_LATE,     /* below the first command */
    DEAD_MISSPELT, /* `#SBTACH`, `#sbatch`, `#!SBATCH`, no `#` */
    DEAD_SPACED,   /* `# SBATCH`, which may be switched off on purpose */
    DEAD_INDENTED, /* under Slurm */
    DEAD_DISABLED, /* `##SBATCH`, switched off on purpose */
    DEAD_FOREIGN,  /* another scheduler's */
} DeadCause;

/* A line that looks like a directive and that the scheduler does not read. */
typedef struct {
    DeadCause cause;
    Span line, prefix;
    Options options; /* what it would ask for */
} DeadDirective;

typedef struct {
    Scheduler scheduler;
    const Source *script;   /* as the readers saw it, with UNKNOWN_MARK in a template's holes; or NULL */
    Text interpreter;       /* what follows `#!` */
    ARRAY(Span) directives; /* the lines that the scheduler reads */
    Span first_command;     /* the line at which it stops reading; nowhere if there is none */
    ARRAY(DeadDirective) dead;
    bool is_template;
    ARRAY(Job *) jobs; /* at least one; more are heterogeneous components */
} Submission;
