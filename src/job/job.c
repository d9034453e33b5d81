#include "job/job.h"

const Option *job_option(const Job *job, const char *name)
{
    for (size_t i = job->options.count; i-- > 0;) {
        const Option *option = job->options.items[i];
        if (option->status == OPTION_EFFECTIVE && text_equal(option->name, name))
            return option;
    }
    return NULL;
}

bool job_lacks(const Job *job, const char *names)
{
    ARRAY_EACH(option, &job->options)
        if (text_in((*option)->name, names))
            return false;
    if (!job->whole)
        ARRAY_EACH(name, &job->platform->submit_options)
            if (text_in(*name, names))
                return false;
    return !job->doubtful;
}

bool job_lacks_gpus(const Job *job)
{
    return job->amounts.gpus.max == 0 &&
           job_lacks(job, "--gres --gpus --gpus-per-node --gpus-per-task --gpus-per-socket --tres-per-task "
                          "ngpus gpus");
}
