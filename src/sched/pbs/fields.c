/* Options to the fields of a Job. */
#include "sched/pbs/reader.h"
#include "sched/pbs/values.h"

#include <string.h>

static Text *text_field(const PbsReader *reader, const char *name)
{
    Job *job = reader->job;
    return text_equal(name, "-N")    ? &job->name
           : text_equal(name, "-A")  ? &job->account
           : text_equal(name, "-o")  ? &job->output
           : text_equal(name, "-e")  ? &job->error
           : text_equal(name, "-d")  ? &job->directory
           : text_equal(name, "qos") ? &job->qos
                                     : NULL;
}

static void fill_queue(Arena *arena, Job *job, Text value)
{
    size_t length = strcspn(value.text, "@");
    if (length)
        job->partition = token_slice(arena, value, 0, length);
    if (value.text[length])
        job->cluster = token_rest(arena, value, length + 1);
}

static void fill_field(const PbsReader *reader, const Option *option)
{
    Job *job = reader->job;
    bool effective = option->status == OPTION_EFFECTIVE;
    bool known = effective && option->value.state == VALUE_KNOWN;
    Text value = effective ? option->value : (Text){VALUE_UNKNOWN, UNKNOWN_MARK, option->span};
    Text *text = text_field(reader, option->name);
    if (text) {
        *text = value;
    } else if (text_equal(option->name, "-q")) {
        fill_queue(reader->reading->arena, job, value);
    } else if (text_in(option->name, "walltime min_walltime") && value.text && *value.text) {
        Count time = {known ? VALUE_KNOWN : VALUE_UNKNOWN, 0, value.span};
        pbs_parse_duration(value.text, reader->torque, &time.value);
        *(text_equal(option->name, "walltime") ? &job->time_seconds : &job->least_time_seconds) = time;
    } else if (text_in(option->name, "-J -t")) {
        job->array = (JobArray){known ? VALUE_KNOWN : VALUE_UNKNOWN, value.span};
        if (known)
            pbs_parse_array(value.text, reader->torque, &job->array);
    } else if (text_equal(option->name, "-I")) {
        job->interactive = true;
    } else if (text_in(option->name, "-n -E")) {
        job->exclusive = count_known(1, option->span);
    } else if (text_in(option->name, "gpu_type gpu_model gputype") && option->scope == SCOPE_CHUNK) {
        job->gpu_type = value;
    }
}

void pbs_fill_fields(const PbsReader *reader)
{
    Job *job = reader->job;
    ARRAY_EACH(option, &job->options)
        if ((*option)->status != OPTION_OVERRIDDEN)
            fill_field(reader, *option);
    const Option *limit = job_option(job, "max_run_subjobs");
    if (limit)
        text_to_number(limit->value.text, &job->array.at_once);
    ARRAY_EACH(chunk, &job->selection.chunks)
        if (chunk->host.state != VALUE_ABSENT && job->node_list.state == VALUE_ABSENT)
            job->node_list = chunk->host;
}
