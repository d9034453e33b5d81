format: 1
title: UFAL Artificial Intelligence Cluster, Charles University
date: 2021-11
sources:
  guide: {title: "AIC wiki, Submitting GPU Jobs", url: "https://aic.ufal.mff.cuni.cz/index.php/Submitting_GPU_Jobs", date: 2021-11}
  faq: {title: NPFL139 FAQ, url: "https://github.com/ufal/npfl139", date: 2026-03-29}
recognise:
  hosts: [aic.ufal.mff.cuni.cz]
  paths: [/lnet/aic]
scheduler: slurm
platform: {gpu_request: count, gpu_vendor: nvidia}

partitions:
  gpu:

checks:
  idle-allocation: {severity: error, source: guide}
  cuda-visible-devices-set: {severity: warning, source: guide}

rules:
  gpu-partition:
    kind: required-option
    when: {gpus: {min: 1}}
    forbid: {partition: ""}
    message: GPU jobs go to the partition `gpu`
    fix: {set: --partition=gpu}
    wrong: "#SBATCH --gres=gpu:1 --mem=12G"
    right: "#SBATCH -p gpu --gres=gpu:1 --mem=12G"
  gpu-count:
    kind: required-option
    when: {partition: gpu}
    require: {gpus: {min: 1}}
    message: a job in `gpu` must say how many GPUs it needs
    help: add `--gres=gpu:1`
    fix: {set: "--gres=gpu:1"}
    replaces: gpu-not-requested
    wrong: "#SBATCH -p gpu --mem=12G"
    right: "#SBATCH -p gpu -G1 --mem=12G"
  memory-request:
    kind: required-option
    when: {any: [{partition: gpu}, {gpus: {min: 1}}]}
    require: {option: [--mem, --mem-per-cpu, --mem-per-gpu]}
    message: a GPU job must say how much memory it needs
    help: add `--mem=16G`, or what the job needs
    wrong: "#SBATCH -p gpu -G1"
    right: "#SBATCH -p gpu -G1 --mem=24G"
  no-computing-over-ssh:
    forbid: {command: {under: ssh, work: true, matches: '^(?!h?top|watch|nvtop|ssh )'}}
    message: only `sbatch` and `srun` may start work on a node; `ssh` is for looking
    help: run it in the job itself, or through `srun`
    wrong: ssh "$node" python fit.py
    right: [ssh "$node" nvidia-smi, ssh "$node" htop]
  no-long-interactive-work:
    severity: warning # the guide names no threshold
    when: {interactive: true, gpus: {min: 1}}
    forbid: {time: {min: 1d}}
    message: interactive jobs are not for long training
    help: submit a script with `sbatch`
    wrong: {command: srun -p gpu -G1 --mem=8G -t 3-0 --pty bash}
    right: {command: srun -p gpu -G1 --mem=8G -t 60 --pty bash}
  cuda-version-placeholder:
    severity: warning
    forbid: {text: '^[^#\n]*\K(cuda-X\.Y|cudnn/VERSION)'}
    message: "`{1}` is the guide's placeholder, and no such folder exists"
    help: write a version, such as `cuda-11.2` and `cudnn/8.1.1`
    wrong: export LD_LIBRARY_PATH=/lnet/aic/opt/cuda/cuda-X.Y/lib64:$LD_LIBRARY_PATH
    right: export LD_LIBRARY_PATH=/lnet/aic/opt/cuda/cuda-10.0/lib64:$LD_LIBRARY_PATH
  cudnn-path:
    severity: note
    when: {sets: {name: LD_LIBRARY_PATH, matches: '/lnet/aic/opt/cuda/(cuda-(10\.2|1[1-9]\.\d+))/lib64'}}
    require: {sets: {name: LD_LIBRARY_PATH, matches: /cudnn/}}
    message: "`{1}/lib64` holds no cuDNN"
    help: if the program uses cuDNN, also add `/lnet/aic/opt/cuda/{1}/cudnn/VERSION/lib64`
    wrong: export LD_LIBRARY_PATH=/lnet/aic/opt/cuda/cuda-11.2/lib64:$LD_LIBRARY_PATH
    right: export LD_LIBRARY_PATH=/lnet/aic/opt/cuda/cuda-11.2/lib64:/lnet/aic/opt/cuda/cuda-11.2/cudnn/8.1.1/lib64:$LD_LIBRARY_PATH
  extend-library-path:
    severity: note
    forbid: {sets: {name: LD_LIBRARY_PATH, matches: '^(?!.*(\$LD_LIBRARY_PATH|\.\.\.)).*/lib64'}}
    message: this replaces the library path instead of extending it
    fix: {suffix: ":$LD_LIBRARY_PATH"}
    wrong: export LD_LIBRARY_PATH=/opt/cuda/lib64
    right: export LD_LIBRARY_PATH=/opt/cuda/lib64:$LD_LIBRARY_PATH

notes:
  idle GPUs: Move CPU-only steps to a CPU job, and end an interactive job as soon as the GPU is free.

new:
  gpu_option: --gres
  gpu_jobs: {partition: gpu}
  interactive: {advice: [End the session as soon as the GPU is free; it is not for long training.]}
