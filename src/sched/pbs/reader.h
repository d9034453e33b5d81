/* The stages of reading for qsub. Only this folder needs it. One reader follows one dialect. */
#pragma once

#include "sched/pbs/options.h"
#include "sched/token.h"

typedef struct {
    const Reading *reading;
    bool torque;
    int release;
    Job *job; /* gains the options */
} PbsReader;

unsigned pbs_reader_dialect(const PbsReader *reader);
const char *pbs_reader_title(const PbsReader *reader);

/* The words of a directive from `start` on. At an open quote, a finding and the words before it. */
Tokens pbs_split_directive(const PbsReader *reader, Span directive, uint32_t start);
/* On a command line it stops at the first operand, whose index it returns. */
size_t pbs_read_options(const PbsReader *reader, const Tokens *tokens);
/* These add an option for each item of `-l` and of `-W`. */
void pbs_add_resources(const PbsReader *reader, const Token *token, Text list);
void pbs_add_attributes(const PbsReader *reader, const Token *token, Text list);

/* Each reports what qsub would refuse, and marks the option. */
void pbs_check_option(const PbsReader *reader, Option *option);
void pbs_check_attribute(const PbsReader *reader, Option *option);
void pbs_check_resource(const PbsReader *reader, Option *option);
void pbs_check_combinations(const PbsReader *reader);

/* Built in or the site's; false if neither. */
bool pbs_describe_resource(const PbsReader *reader, const char *name, PbsResource *resource);
/* An item such as `ncpus=4`, named in lower case. */
Option *pbs_item_option(Arena *arena, const Token *token, Text item, OptionScope scope);
/* Reads `select`, `nodes` or bare resources, and `place`, into the job's selection. */
void pbs_read_selection(const PbsReader *reader);
/* False, after a finding, if the value is refused. */
bool pbs_read_select(const PbsReader *reader, const Option *option);
bool pbs_read_nodes(const PbsReader *reader, const Option *option);
/* Records a resource in the chunk, and its amount if it is one of the well-known. */
void pbs_add_to_chunk(const PbsReader *reader, Chunk *chunk, Option *resource);
void pbs_fill_fields(const PbsReader *reader);
