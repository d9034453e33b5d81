/* What one scheduler calls the variables of another. */
#include "body/scheduler_variables.h"

/* Slurm, PBS and Torque; NULL where one has no such variable. Old names come after the usual ones. */
static const char *const counterparts[][3] = {
    {"SLURM_JOB_ID", "PBS_JOBID", "PBS_JOBID"},
    {"SLURM_JOBID", "PBS_JOBID", "PBS_JOBID"},
    {"SLURM_JOB_NAME", "PBS_JOBNAME", "PBS_JOBNAME"},
    {"SLURM_JOB_PARTITION", "PBS_QUEUE", "PBS_QUEUE"},
    {"SLURM_JOB_PARTITION", "PBS_O_QUEUE", "PBS_O_QUEUE"},
    {"SLURM_SUBMIT_DIR", "PBS_O_WORKDIR", "PBS_O_WORKDIR"},
    {"SLURM_SUBMIT_HOST", "PBS_O_HOST", "PBS_O_HOST"},
    {"SLURM_JOB_ACCOUNT", "PBS_ACCOUNT", NULL},
    {"SLURM_ARRAY_TASK_ID", "PBS_ARRAY_INDEX", "PBS_ARRAYID"},
    {"SLURM_ARRAY_JOB_ID", "PBS_ARRAY_ID", NULL},
    {"SLURM_CPUS_PER_TASK", "NCPUS", NULL},
    {"SLURM_CPUS_ON_NODE", NULL, "PBS_NUM_PPN"},
    {"SLURM_JOB_NUM_NODES", NULL, "PBS_NUM_NODES"},
    {"SLURM_NNODES", NULL, "PBS_NUM_NODES"},
    {"SLURM_NTASKS", NULL, "PBS_NP"},
    {"SLURMD_NODENAME", "HOSTNAME", "HOSTNAME"},
    {"HOME", "PBS_O_HOME", "PBS_O_HOME"},
    {"USER", "PBS_O_LOGNAME", "PBS_O_LOGNAME"},
    {"PATH", "PBS_O_PATH", "PBS_O_PATH"},
};

const char *scheduler_variable_counterpart(const char *name, SchedulerKind target)
{
    size_t column = target == SCHEDULER_SLURM ? 0 : target == SCHEDULER_TORQUE ? 2 : 1;
    for (size_t i = 0; i < COUNT_OF(counterparts); i++)
        if (counterparts[i][column] &&
            (text_equal(name, counterparts[i][0]) || text_equal(name, counterparts[i][1]) ||
             text_equal(name, counterparts[i][2])))
            return counterparts[i][column];
    return NULL;
}
