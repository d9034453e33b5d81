#include "job/scheduler.h"

#include <string.h>
#include <strings.h>

static const struct {
    const char *spelling, *name, *title;
} kinds[] = {
    [SCHEDULER_UNKNOWN] = {"", "unknown", "the scheduler"},
    [SCHEDULER_SLURM] = {"slurm", "slurm", "Slurm"},
    [SCHEDULER_PBS] = {"pbs", "pbs", "PBS"},
    [SCHEDULER_TORQUE] = {"torque", "torque", "Torque"},
    [SCHEDULER_PBS_OR_TORQUE] = {"pbs-or-torque", "pbs", "PBS"},
};

static bool parse_release(const char *text, int *release)
{
    int64_t parts[2] = {0}, part = 0;
    for (size_t i = 0; text_scan_number(&text, &part); i++, text++) {
        if (i < COUNT_OF(parts))
            parts[i] = part;
        if (*text == '.')
            continue;
        if (*text || parts[0] < 1 || parts[0] > 2099 || parts[1] > 99)
            return false;
        /* PBS Professional writes the year in full. */
        *release = (int)(parts[0] % 100 * 100 + parts[1]);
        return true;
    }
    return false;
}

bool scheduler_parse(const char *text, Scheduler *scheduler)
{
    size_t length = strcspn(text, ":");
    for (size_t kind = SCHEDULER_SLURM; kind < COUNT_OF(kinds); kind++) {
        if (strlen(kinds[kind].spelling) == length && strncasecmp(text, kinds[kind].spelling, length) == 0) {
            *scheduler = (Scheduler){.kind = (SchedulerKind)kind};
            return !text[length] || parse_release(text + length + 1, &scheduler->release);
        }
    }
    return false;
}

const char *scheduler_name(Scheduler scheduler)
{
    return kinds[scheduler.kind].name;
}

const char *scheduler_title(Scheduler scheduler)
{
    return kinds[scheduler.kind].title;
}

bool scheduler_is_pbs_family(Scheduler scheduler)
{
    return scheduler.kind != SCHEDULER_UNKNOWN && scheduler.kind != SCHEDULER_SLURM;
}
