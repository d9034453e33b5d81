#include "sched/pbs/options.h"

const PbsOption pbs_options[] = {
    {"-a", true, IN_BOTH, "Do not start before this time, written [[[[CC]YY]MM]DD]hhmm[.SS]"},
    {"-A", true, IN_BOTH, "The account that is charged for the job"},
    {"-b", true, IN_TORQUE, "Seconds to keep trying the server"},
    {"-c", true, IN_BOTH, "When to checkpoint", "n s c w"},
    {"-C", true, IN_BOTH, "The prefix of directives"},
    {"-d", true, IN_TORQUE, "The folder in which the job starts"},
    {"-D", true, IN_TORQUE, "The job's root folder"},
    {"-e", true, IN_BOTH, "The file for standard error"},
    {"-E", false, IN_TORQUE, "Take whole nodes"},
    {"-f", false, IN_BOTH, "Keep qsub in the foreground; on Torque, outlive a failed node"},
    {"-F", true, IN_TORQUE, "Arguments for the script"},
    {"-h", false, IN_BOTH, "Queue the job, but hold it until it is released"},
    {"-i", true, IN_TORQUE, "How many of an array's jobs may be idle"},
    {"-I", false, IN_BOTH, "An interactive job"},
    {"-j", true, IN_BOTH, "Join standard output and standard error", "oe eo n"},
    {"-J", true, IN_PBS, "Run the script once for each index, as in 1-100:2%8"},
    {"-k", true, IN_BOTH, "Keep the logs on the node; with `d`, write them straight to their files",
     "oed oe n"},
    {"-K", true, IN_TORQUE, "Seconds between SIGTERM and SIGKILL"},
    {"-l", true, IN_BOTH, "Resources, as in walltime=4:00:00 or select=1:ncpus=8:ngpus=1"},
    {"-L", true, IN_TORQUE, "Resources, by task"},
    {"-m", true, IN_BOTH, "Send mail on abort, begin or end", "abe ae a n"},
    {"-M", true, IN_BOTH, "The addresses that mail goes to"},
    {"-n", false, IN_TORQUE, "Take whole nodes"},
    {"-N", true, IN_BOTH, "The name shown in the queue"},
    {"-o", true, IN_BOTH, "The file for standard output"},
    {"-p", true, IN_BOTH, "The priority, from -1024 to 1023"},
    {"-P", true, IN_BOTH, "The project; on Torque, the user to submit as"},
    {"-q", true, IN_BOTH, "The queue"},
    {"-r", true, IN_BOTH, "Whether the job may be run again after a failure", "y n"},
    {"-R", true, IN_PBS, "Delete these logs if the job succeeds", "o e oe"},
    {"-S", true, IN_BOTH, "The shell that runs the script", "/bin/bash"},
    {"-t", true, IN_TORQUE, "Run the script once for each index, as in 1,10,50-100%5"},
    {"-T", true, IN_TORQUE, "The name of a prologue and epilogue"},
    {"-u", true, IN_BOTH, "The user to run as"},
    {"-v", true, IN_BOTH, "Variables for the job, as in A=1,B=2"},
    {"-V", false, IN_BOTH, "Pass the whole environment to the job"},
    {"-w", true, IN_TORQUE, "The value of PBS_O_WORKDIR"},
    {"-W", true, IN_BOTH, "Further attributes, as in depend=afterok:1234",
     "depend= group_list= umask= block="},
    {"-x", false, IN_TORQUE, "Run a command in an interactive job"},
    {"-X", false, IN_BOTH, "Forward X11"},
    {"-z", false, IN_BOTH, "Do not print the job's number"},
};

const size_t pbs_option_count = COUNT_OF(pbs_options);

/* `ngpus` is not built in, but every site with GPUs defines it so. */
const PbsResource pbs_resources[] = {
    {"select", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "Chunks, as in 2:ncpus=8:ngpus=1:mem=32gb"},
    {"walltime", RESOURCE_DURATION, LEVEL_JOB, IN_BOTH, "The time limit, as HH:MM:SS"},
    {"place", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "How chunks are put on nodes, as in scatter:excl"},
    {"nodes", RESOURCE_TEXT, LEVEL_JOB, IN_BOTH, "Nodes in the old form, as in 2:ppn=8"},
    {"ncpus", RESOURCE_INTEGER, LEVEL_CHUNK, IN_BOTH, "CPUs"},
    {"ngpus", RESOURCE_INTEGER, LEVEL_CHUNK, IN_PBS, "GPUs"},
    {"mem", RESOURCE_SIZE, LEVEL_CHUNK, IN_BOTH, "Memory, as in 32gb"},
    {"vmem", RESOURCE_SIZE, LEVEL_CHUNK, IN_BOTH, "Virtual memory"},
    {"mpiprocs", RESOURCE_INTEGER, LEVEL_CHUNK, IN_PBS, "MPI ranks: the lines of the node file"},
    {"ompthreads", RESOURCE_INTEGER, LEVEL_CHUNK, IN_PBS, "The value of OMP_NUM_THREADS"},
    {"host", RESOURCE_TEXT, LEVEL_CHUNK, IN_BOTH, "The node to use"},
    {"vnode", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The virtual node to use"},
    {"arch", RESOURCE_TEXT, LEVEL_CHUNK, IN_BOTH, "The node's architecture"},
    {"naccelerators", RESOURCE_INTEGER, LEVEL_CHUNK, IN_PBS, "Accelerators, on a Cray"},
    {"accelerator", RESOURCE_BOOLEAN, LEVEL_CHUNK, IN_PBS, "Whether the node has an accelerator"},
    {"accelerator_memory", RESOURCE_SIZE, LEVEL_CHUNK, IN_PBS, "The accelerator's memory"},
    {"accelerator_model", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The accelerator's model"},
    {"accelerator_group", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The accelerator's group"},
    {"aoe", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The image to boot the node with"},
    {"eoe", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The node's power profile"},
    {"hbmem", RESOURCE_SIZE, LEVEL_CHUNK, IN_PBS, "High-bandwidth memory"},
    {"vntype", RESOURCE_TEXT, LEVEL_CHUNK, IN_PBS, "The type of virtual node"},
    {"min_walltime", RESOURCE_DURATION, LEVEL_JOB, IN_PBS, "The shortest time limit that will do"},
    {"max_walltime", RESOURCE_DURATION, LEVEL_JOB, IN_PBS, "The longest time limit that is of use"},
    {"cput", RESOURCE_DURATION, LEVEL_JOB, IN_BOTH, "CPU time of all processes"},
    {"pcput", RESOURCE_DURATION, LEVEL_JOB, IN_BOTH, "CPU time of each process"},
    {"pmem", RESOURCE_SIZE, LEVEL_JOB, IN_BOTH, "Memory of each process"},
    {"pvmem", RESOURCE_SIZE, LEVEL_JOB, IN_BOTH, "Virtual memory of each process"},
    {"file", RESOURCE_SIZE, LEVEL_JOB, IN_BOTH, "The largest file"},
    {"nice", RESOURCE_INTEGER, LEVEL_JOB, IN_BOTH, "The processes' nice value"},
    {"software", RESOURCE_TEXT, LEVEL_JOB, IN_BOTH, "Licensed software that the job needs"},
    {"site", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "Free text"},
    {"resc", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "Free text"},
    {"preempt_targets", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "The jobs that this one may preempt"},
    {"hpm", RESOURCE_INTEGER, LEVEL_JOB, IN_PBS, "Hardware performance monitoring"},
    {"ssinodes", RESOURCE_INTEGER, LEVEL_JOB, IN_PBS, "Nodes of a single system image"},
    {"pstate", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "The clock rate of the CPUs"},
    {"pgov", RESOURCE_TEXT, LEVEL_JOB, IN_PBS, "The governor of the CPUs"},
    {"pcap_node", RESOURCE_INTEGER, LEVEL_JOB, IN_PBS, "Each node's power cap"},
    {"pcap_accelerator", RESOURCE_INTEGER, LEVEL_JOB, IN_PBS, "Each accelerator's power cap"},
    {"nodect", RESOURCE_INTEGER, LEVEL_READ_ONLY, IN_PBS, "The number of chunks"},
    {"nchunk", RESOURCE_INTEGER, LEVEL_READ_ONLY, IN_PBS, "The number of chunks"},
    {"cpupercent", RESOURCE_INTEGER, LEVEL_READ_ONLY, IN_PBS, "The job's use of CPUs"},
    {"partition", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "The scheduler's partition"},
    {"soft_walltime", RESOURCE_DURATION, LEVEL_READ_ONLY, IN_PBS, "The expected run time"},
    {"energy", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "The energy used"},
    {"exec_vnode", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "Where the job is expected to run"},
    {"start_time", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "When the job is expected to start"},
    {"nodemask", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "The job's node mask"},
    {"pe_mask", RESOURCE_TEXT, LEVEL_READ_ONLY, IN_PBS, "The job's processor mask"},
    {"procs", RESOURCE_INTEGER, LEVEL_JOB, IN_TORQUE, "CPUs, on any nodes"},
    {"gpus", RESOURCE_INTEGER, LEVEL_JOB, IN_TORQUE, "GPUs"},
    {"feature", RESOURCE_TEXT, LEVEL_JOB, IN_TORQUE, "Features that the nodes must have"},
    {"gres", RESOURCE_TEXT, LEVEL_JOB, IN_TORQUE, "Generic resources"},
    {"qos", RESOURCE_TEXT, LEVEL_JOB, IN_TORQUE, "The quality of service"},
    {"naccesspolicy", RESOURCE_TEXT, LEVEL_JOB, IN_TORQUE, "With whom nodes may be shared"},
    {"hostlist", RESOURCE_TEXT, LEVEL_JOB, IN_TORQUE, "The nodes to choose from"},
};

const size_t pbs_resource_count = COUNT_OF(pbs_resources);

unsigned pbs_dialects_of(Scheduler scheduler)
{
    return scheduler.kind == SCHEDULER_PBS      ? IN_PBS
           : scheduler.kind == SCHEDULER_TORQUE ? IN_TORQUE
                                                : IN_BOTH;
}

const PbsOption *pbs_option_find(char letter, unsigned dialects)
{
    for (const PbsOption *option = pbs_options; option < pbs_options + pbs_option_count; option++)
        if (option->name[1] == letter && (option->dialects & dialects))
            return option;
    return NULL;
}

const PbsResource *pbs_resource_find(const char *name, unsigned dialects)
{
    for (const PbsResource *resource = pbs_resources; resource < pbs_resources + pbs_resource_count;
         resource++)
        if ((resource->dialects & dialects) && text_equal_any_case(resource->name, name))
            return resource;
    return NULL;
}
