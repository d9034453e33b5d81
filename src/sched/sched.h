/* Reads a script and a submit command as sbatch, srun, salloc or qsub would. */
#pragma once

#include "base/finding.h"
#include "job/submission.h"

typedef struct {
    const char *name; /* such as "SBATCH_PARTITION" */
    Text value;
} SubmitVariable;

typedef struct {
    Submitter submitter;
    Span span;       /* the command's name */
    Texts arguments; /* after the name, as the shell hands them over; one that is unknown may be several */
    ARRAY(SubmitVariable) environment;
} Invocation;

typedef struct {
    Arena *arena;
    const Platform *platform;     /* its scheduler may be unknown */
    const Source *script;         /* or NULL */
    const Invocation *invocation; /* or NULL */
    bool is_job;                  /* even with no directive: the user named a scheduler, or it is submitted */
    Findings *findings;           /* gains what the scheduler would refuse or misread */
} Reading;

/* NULL if there is no command and the script is not a job. */
Submission *sched_read(const Reading *reading);

/* The index of the first argument that belongs to no option: the script, or the program that srun
 * starts. The number of arguments if there is none. */
size_t sched_first_operand(Arena *arena, const Invocation *invocation);
