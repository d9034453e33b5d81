/* qsub's options and the built-in resources, in both dialects. Reading, hover, completion and conversion
 * use these tables. */
#pragma once

#include "job/job.h"

enum { IN_PBS = 1, IN_TORQUE = 2, IN_BOTH = IN_PBS | IN_TORQUE };

typedef struct {
    const char *name; /* "-q" */
    bool takes_value;
    unsigned dialects;
    const char *help;
    const char *values; /* blank-separated, for completion; or NULL */
} PbsOption;

typedef enum { LEVEL_CHUNK, LEVEL_JOB, LEVEL_READ_ONLY } ResourceLevel;

typedef struct {
    const char *name;
    ResourceType type;
    ResourceLevel level;
    unsigned dialects;
    const char *help;
} PbsResource;

extern const PbsOption pbs_options[];
extern const size_t pbs_option_count;
extern const PbsResource pbs_resources[];
extern const size_t pbs_resource_count;

unsigned pbs_dialects_of(Scheduler scheduler);
/* Each gives NULL if none of the dialects has it. */
const PbsOption *pbs_option_find(char letter, unsigned dialects);
const PbsResource *pbs_resource_find(const char *name, unsigned dialects);
