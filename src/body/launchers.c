/* What is known of the programs that start workers. In flags, `_` and `-` are the same. */
#include "body/reader.h"

#include <string.h>

typedef struct {
    const char *programs;   /* commands, or modules after `python -m` */
    const char *subcommand; /* that the command, but not a module, needs; or NULL */
    LauncherKind kind;
    const char *title;
    const char *switches; /* flags with no value; NULL if it has no script and all its words are its own */
    const char *flags[SETTING_COUNT];
    int64_t defaults[SETTING_COUNT];
} Launcher;

#define TORCH_SWITCHES "--standalone -m --module --no-python --run-path --use-env --virtual-local-rank"
#define TORCH_FLAGS                                                                                          \
    {                                                                                                        \
        [SETTING_WORKERS_PER_NODE] = "--nproc-per-node --nproc", [SETTING_NODES] = "--nnodes --nnode",       \
        [SETTING_NODE_RANK] = "--node-rank", [SETTING_MASTER_ADDRESS] = "--master-addr",                     \
        [SETTING_MASTER_PORT] = "--master-port", [SETTING_ENDPOINT] = "--rdzv-endpoint",                     \
        [SETTING_RENDEZVOUS] = "--rdzv-backend", [SETTING_STANDALONE] = "--standalone"                       \
    }

static const Launcher launchers[] = {
    {"torchrun torch.distributed.run",
     NULL,
     LAUNCHER_TORCHRUN,
     "torchrun",
     TORCH_SWITCHES,
     TORCH_FLAGS,
     {[SETTING_WORKERS_PER_NODE] = 1, [SETTING_NODES] = 1}},
    {"torch.distributed.launch",
     NULL,
     LAUNCHER_TORCH_LAUNCH,
     "torch.distributed.launch",
     TORCH_SWITCHES,
     TORCH_FLAGS,
     {[SETTING_WORKERS_PER_NODE] = 1, [SETTING_NODES] = 1}},
    {"accelerate accelerate-launch accelerate.commands.launch",
     "launch",
     LAUNCHER_ACCELERATE,
     "accelerate launch",
     "--cpu --multi-gpu --tpu --ipex --use-deepspeed --use-fsdp --use-megatron-lm --use-xpu --same-network "
     "-m --module "
     "--no-python --debug -q --quiet --enable-cpu-affinity --dynamo-use-fullgraph --dynamo-use-dynamic",
     {[SETTING_WORKERS] = "--num-processes",
      [SETTING_NODES] = "--num-machines",
      [SETTING_NODE_RANK] = "--machine-rank",
      [SETTING_MASTER_ADDRESS] = "--main-process-ip",
      [SETTING_MASTER_PORT] = "--main-process-port",
      [SETTING_RENDEZVOUS] = "--rdzv-backend",
      [SETTING_CONFIG_FILE] = "--config-file",
      [SETTING_DEVICES] = "--gpu-ids",
      [SETTING_HOSTFILE] = "--deepspeed-hostfile --mpirun-hostfile",
      [SETTING_CPU_ONLY] = "--cpu",
      [SETTING_MULTI_GPU] = "--multi-gpu",
      [SETTING_BACKEND] = "--deepspeed-multinode-launcher"}},
    {"deepspeed ds deepspeed.launcher.runner",
     NULL,
     LAUNCHER_DEEPSPEED,
     "deepspeed",
     "--no-ssh --module --no-python --no-local-rank --no-ssh-check --force-multi --save-pid "
     "--elastic-training "
     "--bind-cores-to-rank",
     {[SETTING_WORKERS_PER_NODE] = "--num-gpus --num-accelerators",
      [SETTING_NODES] = "--num-nodes",
      [SETTING_NODE_RANK] = "--node-rank",
      [SETTING_MASTER_ADDRESS] = "--master-addr",
      [SETTING_MASTER_PORT] = "--master-port",
      [SETTING_HOSTFILE] = "--hostfile -H",
      [SETTING_NO_SSH] = "--no-ssh",
      [SETTING_DEVICES] = "--include -i",
      [SETTING_EXCLUDED_DEVICES] = "--exclude -e",
      [SETTING_BACKEND] = "--launcher"}},
    {"vllm vllm.entrypoints.openai.api_server vllm.entrypoints.api_server",
     "serve",
     LAUNCHER_VLLM,
     "vllm",
     NULL,
     {[SETTING_TENSOR_PARALLEL] = "--tensor-parallel-size -tp",
      [SETTING_PIPELINE_PARALLEL] = "--pipeline-parallel-size -pp",
      [SETTING_DATA_PARALLEL] = "--data-parallel-size -dp",
      [SETTING_WORKERS] = "--data-parallel-size-local -dpl",
      [SETTING_NODES] = "--nnodes",
      [SETTING_NODE_RANK] = "--node-rank",
      [SETTING_BACKEND] = "--distributed-executor-backend",
      [SETTING_CONFIG_FILE] = "--config"},
     {[SETTING_TENSOR_PARALLEL] = 1, [SETTING_PIPELINE_PARALLEL] = 1, [SETTING_DATA_PARALLEL] = 1}},
    {"ray",
     "start",
     LAUNCHER_RAY,
     "ray start",
     NULL,
     {[SETTING_GPUS] = "--num-gpus",
      [SETTING_CPUS] = "--num-cpus",
      [SETTING_HEAD] = "--head",
      [SETTING_BLOCK] = "--block",
      [SETTING_ENDPOINT] = "--address"}},
};

/* A library, so known only by the arguments of the script that uses it. */
static const Launcher lightning = {
    NULL,
    NULL,
    LAUNCHER_LIGHTNING,
    "Lightning",
    NULL,
    {[SETTING_WORKERS_PER_NODE] = "--trainer.devices trainer.devices +trainer.devices ++trainer.devices",
     [SETTING_NODES] = "--trainer.num-nodes trainer.num-nodes +trainer.num-nodes ++trainer.num-nodes",
     [SETTING_BACKEND] = "--trainer.strategy trainer.strategy",
     [SETTING_ACCELERATOR] = "--trainer.accelerator trainer.accelerator"}};

static const char *flag_name(Arena *arena, const Word *word)
{
    char *name = text_copy(arena, word->text, strcspn(word->text, "="));
    for (char *c = name; (c = strchr(c, '_'));)
        *c = '-';
    return name;
}

/* Returns where the script's name stands, or the number of words. */
static size_t read_flags(Arena *arena, const Launcher *launcher, const Words *words, size_t at,
                         Launch *launch)
{
    for (; at < words->count; at++) {
        const Word *word = words->items[at], *value = NULL;
        const char *name = flag_name(arena, word), *equals = strchr(word->text, '=');
        const char *next = at + 1 < words->count ? words->items[at + 1]->text : NULL;
        bool is_gap = text_equal(word->text, UNKNOWN_MARK);
        if (is_gap && (launcher->switches ? word->may_split && next && !text_starts_with(next, "--")
                                          : word->may_split && at > 1))
            launch->doubtful = true;
        else if (is_gap && launcher->switches)
            launch->doubtful |= word->may_split;
        if (*name != '-' && launcher->switches && !(is_gap && launch->doubtful && next))
            break;
        if (equals)
            value = word_slice(arena, word, (size_t)(equals + 1 - word->text), strlen(word->text));
        else if (*name == '-' && next &&
                 (launcher->switches ? !text_in(name, launcher->switches) && !text_starts_with(next, "--")
                                     : *next != '-' || text_equal(next, "-1")))
            value = words->items[++at];
        for (size_t setting = 0; setting < SETTING_COUNT; setting++)
            if (launcher->flags[setting] && text_in(name, launcher->flags[setting]))
                launch->settings[setting] = (LaunchSetting){
                    word, value, value ? word_count(value) : (Count){VALUE_UNKNOWN, 0, word->span}};
    }
    return at;
}

static void split_endpoint(Arena *arena, Launch *launch)
{
    const LaunchSetting *endpoint = &launch->settings[SETTING_ENDPOINT];
    if (!endpoint->value || launch->kind > LAUNCHER_TORCH_LAUNCH)
        return;
    const char *text = endpoint->value->text, *colon = strrchr(text, ':');
    size_t length = strlen(text), host = colon ? (size_t)(colon - text) : length;
    launch->settings[SETTING_MASTER_ADDRESS] =
        (LaunchSetting){endpoint->flag, word_slice(arena, endpoint->value, 0, host)};
    const Word *port = colon ? word_slice(arena, endpoint->value, host + 1, length) : NULL;
    launch->settings[SETTING_MASTER_PORT] = (LaunchSetting){
        endpoint->flag, port, port || endpoint->value->known ? word_count(port) : (Count){VALUE_UNKNOWN}};
}

static Count times(Count a, Count b)
{
    return (Count){a.state == VALUE_KNOWN ? b.state : a.state, amount_multiply(a.value, b.value),
                   a.span.source ? a.span : b.span};
}

static Count count_workers(const Launch *launch)
{
    const LaunchSetting *settings = launch->settings;
    Count workers = settings[SETTING_WORKERS].count, nodes = settings[SETTING_NODES].count;
    if (launch->kind == LAUNCHER_VLLM)
        return settings[SETTING_WORKERS].flag || settings[SETTING_NODES].flag
                   ? (Count){VALUE_UNKNOWN}
                   : times(times(settings[SETTING_TENSOR_PARALLEL].count,
                                 settings[SETTING_PIPELINE_PARALLEL].count),
                           settings[SETTING_DATA_PARALLEL].count);
    if (launch->kind != LAUNCHER_ACCELERATE)
        return settings[SETTING_WORKERS_PER_NODE].count;
    if (workers.state != VALUE_KNOWN || nodes.state != VALUE_KNOWN || !nodes.value ||
        workers.value % nodes.value)
        return (Count){VALUE_UNKNOWN};
    return count_known(workers.value / nodes.value, workers.span);
}

static const Launcher *find_launcher(const Command *command, size_t *first)
{
    for (const Launcher *launcher = launchers; launcher < launchers + COUNT_OF(launchers); launcher++) {
        if (!command_is(command, launcher->programs))
            continue;
        *first = launcher->subcommand && !strpbrk(command->name, ".-");
        if (!*first ||
            (command->arguments.count && word_is(command->arguments.items[0], launcher->subcommand)))
            return launcher;
    }
    *first = 0;
    ARRAY_EACH(word, &command->arguments)
        if (text_contains((*word)->text, "trainer.devices") ||
            text_contains((*word)->text, "trainer.num_nodes"))
            return &lightning;
    return NULL;
}

void launch_read(Arena *arena, Command *command)
{
    size_t first = 0;
    const Launcher *launcher = command->kind == COMMAND_PROGRAM ? find_launcher(command, &first) : NULL;
    if (!launcher)
        return;
    Launch *launch = ARENA_NEW(arena, Launch);
    *launch = (Launch){launcher->kind, launcher->title, launcher->kind != LAUNCHER_LIGHTNING};
    const Words *words = &command->arguments;
    size_t script = read_flags(arena, launcher, words, first, launch);
    if (script < words->count) {
        command->script = words->items[script];
        launch->script_arguments = (Words){words->items + script + 1, words->count - script - 1, 0};
    }
    /* torchrun also takes each of its flags from a variable. */
    bool open = launch->doubtful || launch->settings[SETTING_CONFIG_FILE].flag ||
                command_variable(command, "PET_NPROC_PER_NODE") || command_variable(command, "PET_NNODES");
    for (size_t i = 0; i < SETTING_COUNT; i++)
        if (!launch->settings[i].flag && (open || launcher->defaults[i]))
            launch->settings[i].count = (Count){open ? VALUE_UNKNOWN : VALUE_KNOWN, launcher->defaults[i]};
    split_endpoint(arena, launch);
    launch->workers_per_node = count_workers(launch);
    command->launch = launch;
}
