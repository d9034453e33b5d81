/* One view of the programs that start workers on GPUs, whatever each calls its flags. */
#pragma once

#include "body/word.h"

typedef enum {
    LAUNCHER_TORCHRUN,     /* also `python -m torch.distributed.run` */
    LAUNCHER_TORCH_LAUNCH, /* `python -m torch.distributed.launch` */
    LAUNCHER_ACCELERATE,
    LAUNCHER_DEEPSPEED,
    LAUNCHER_LIGHTNING, /* a script with `--trainer.devices` or `trainer.devices=` and the like */
    LAUNCHER_VLLM,
    LAUNCHER_RAY, /* `ray start` */
} LauncherKind;

typedef enum {
    SETTING_WORKERS_PER_NODE, /* `--nproc-per-node`, deepspeed's `--num_gpus`, Lightning's `devices` */
    SETTING_WORKERS,          /* on all nodes: accelerate's `--num_processes` */
    SETTING_NODES,
    SETTING_NODE_RANK,
    SETTING_MASTER_ADDRESS, /* also the host of an endpoint, where the launcher goes by that */
    SETTING_MASTER_PORT,    /* likewise */
    SETTING_ENDPOINT,       /* `--rdzv-endpoint`, Ray's `--address` */
    SETTING_RENDEZVOUS,     /* `--rdzv-backend` */
    SETTING_STANDALONE,
    SETTING_CONFIG_FILE,
    SETTING_HOSTFILE,
    SETTING_NO_SSH,
    SETTING_DEVICES, /* a list: deepspeed's `--include`, accelerate's `--gpu_ids` */
    SETTING_EXCLUDED_DEVICES,
    SETTING_CPU_ONLY, /* accelerate's `--cpu` */
    SETTING_MULTI_GPU,
    SETTING_BACKEND,     /* deepspeed's `--launcher`, vLLM's executor, Lightning's `strategy` */
    SETTING_ACCELERATOR, /* Lightning's */
    SETTING_TENSOR_PARALLEL,
    SETTING_PIPELINE_PARALLEL,
    SETTING_DATA_PARALLEL,
    SETTING_GPUS, /* that Ray is told it has */
    SETTING_CPUS,
    SETTING_HEAD,
    SETTING_BLOCK,
    SETTING_COUNT
} SettingName;

typedef struct {
    const Word *flag;  /* the word that names it; NULL if it is not given */
    const Word *value; /* NULL if it is not given or takes none */
    /* The value as a number: unknown for `auto` or `2:4`. If not given: the program's default, with a span
     * that is nowhere; unknown if a configuration file or an unknown word may set it; else absent. */
    Count count;
} LaunchSetting;

typedef struct {
    LauncherKind kind;
    const char *title;   /* for messages: "torchrun", "accelerate launch" */
    bool spawns_workers; /* it wants one task on each node; Lightning wants one for each GPU */
    bool doubtful;       /* an unknown word among its arguments may be any flag */
    LaunchSetting settings[SETTING_COUNT];
    /* What the settings come to on one node, each worker wanting a GPU: accelerate's processes over its
     * machines, the product of vLLM's sizes, the length of a device list. */
    Count workers_per_node;
    Words script_arguments; /* after the command's `script` */
} Launch;
