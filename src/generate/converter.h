/* The state of one conversion. Only its own files need this. */
#pragma once

#include "body/body.h"
#include "generate/convert.h"

/* An option of the new script, and the line of the old one in whose place it goes. */
typedef struct {
    const char *text; /* as it follows the prefix; or the whole line if it starts with `#` */
    Span place;
} Line;

typedef struct {
    Arena *arena;
    const Submission *submission;
    const Job *job;
    const Body *body;
    Scheduler target;
    const Site *site; /* or NULL */
    ARRAY(Line) lines;
    Strings prologue;  /* commands for the top of the body */
    ARRAY(Edit) edits; /* of the body */
    Options handled;
    Findings losses;
} Converter;

/* The effective option, which from now on counts as converted; or NULL. */
const Option *converter_take(Converter *converter, const char *name);
/* `from` may be NULL. */
void converter_add(Converter *converter, const Option *from, const char *format, ...) PRINTF_LIKE(3);
/* The option under its new name, with its value as it is. */
void converter_rename(Converter *converter, const char *old_name, const char *new_name);
void converter_lose(Converter *converter, const Option *option, const char *why);
void converter_report(Converter *converter, Span span, const char *format, ...) PRINTF_LIKE(3);
/* The job's partition, or with a site the one that stands for it there. */
void convert_partition(Converter *converter);

void convert_resources_to_slurm(Converter *converter);
void convert_resources_to_pbs(Converter *converter);
void convert_options_to_slurm(Converter *converter);
void convert_options_to_pbs(Converter *converter);
void convert_body(Converter *converter);
