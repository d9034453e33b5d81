/* The grammars of PBS's values. Each returns false for what the dialect refuses. */
#pragma once

#include "job/job.h"

/* `[[H:]M:]S[.fraction]`; Torque also takes days in front. */
bool pbs_parse_duration(const char *text, bool torque, int64_t *seconds);
/* Without a unit, bytes. */
bool pbs_parse_size(const char *text, int64_t *bytes);
bool pbs_parse_integer(const char *text, int64_t *number);
/* Any of the above by its type; for a text or a boolean the amount is 0. */
bool pbs_parse_typed(const char *text, ResourceType type, bool torque, int64_t *amount);
/* `-J`, or Torque's `-t`. Leaves the array's state and span alone; `at_once` is -1 for `%0`. */
bool pbs_parse_array(const char *text, bool torque, JobArray *array);
bool pbs_is_date(const char *text);
bool pbs_is_dependency(Arena *arena, const char *text, bool torque);

/* As PBS writes them: "32gb", "1536mb". */
const char *pbs_size_text(Arena *arena, int64_t bytes);
