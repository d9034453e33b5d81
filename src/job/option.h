/* One option as the user wrote it, in a directive or on a command line. */
#pragma once

#include "base/value.h"

typedef enum { ORIGIN_DIRECTIVE, ORIGIN_ENVIRONMENT, ORIGIN_COMMAND_LINE } Origin;

typedef enum {
    OPTION_EFFECTIVE,
    OPTION_OVERRIDDEN, /* another one wins */
    OPTION_REFUSED,    /* and reported; the job's field is unknown */
    OPTION_IGNORED,    /* the scheduler never reads it: it is late, or its prefix is misspelt */
} OptionStatus;

typedef enum {
    SCOPE_OPTION,    /* named in full, with its dashes: "--time" also for `-t`; "-q" */
    SCOPE_RESOURCE,  /* an item of `-l`, named in lower case: "walltime", "select" */
    SCOPE_CHUNK,     /* an item inside `select` or `nodes`: "ngpus", "ppn" */
    SCOPE_ATTRIBUTE, /* an item of `-W`: "depend" */
} OptionScope;

typedef struct Option {
    const char *name;
    OptionScope scope;
    Origin origin;
    OptionStatus status;
    Text value; /* without its quotes; absent for a flag */
    Span span;  /* name and value */
    Span name_span;
    Span directive;              /* the whole line; nowhere on a command line */
    const struct Option *winner; /* of an overridden one */
} Option;

typedef ARRAY(Option *) Options;
