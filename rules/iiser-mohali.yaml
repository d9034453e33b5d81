format: 1
title: IISER Mohali HPC
date: undated
sources:
  guide: {title: "IISER Mohali HPC guide (unofficial), GPU & Sessions", url: "https://iisermhpc.pages.dev/gpu_.html"}
  architecture: {title: "IISER Mohali HPC guide (unofficial), Architecture", url: "https://iisermhpc.pages.dev/architecture.html"}
recognise:
  servers: [iisermhpc1, iisermhpc1.*]
scheduler: pbs-or-torque
platform: {gpu_request: none, gpu_vendor: nvidia, gpus_fenced: false, nodes_shared: true}

nodes:
  t4: {hosts: "gpu[1-3]", gpus: 4, gpu_memory: 16G}
  cpu: {hosts: "gpc[1-32],bmc[1-7]", cpus: 52, memory: 384G}
partitions:
  gpulong: {nodes: {t4: "gpu[2-3]"}, max: {time: not-enforced}}
  gpushort: {nodes: {t4: gpu1}, max: {time: not-enforced}, state: down, use: gpulong}
  default: {nodes: cpu}
  long: {nodes: cpu}

checks:
  cuda-visible-devices-set: off # users choose a free card themselves
  gpu-index-out-of-range: off
  limit-missing: off

rules:
  gpu-from-login1:
    when: {partition: [gpulong, gpushort]}
    forbid: {submit_host: {matches: '^login2\b'}}
    message: the GPU queues work only from login1; from login2 the request hangs or fails
    help: log in again until `hostname` says login1
    wrong: {command: qsub -I -q gpulong, host: login2}
    right: {command: qsub -I -q gpulong, host: login1}
  cpu-node-size:
    when: {partition: ""}
    require: {cpus_per_node: {max: 52}, memory_per_node: {max: 384G}}
    message: a CPU node has 52 cores and 384 GB
    source: architecture
    wrong: ["#PBS -l nodes=1:ppn=64", "#PBS -l nodes=1:ppn=8,mem=500gb"]
    right: "#PBS -l nodes=1:ppn=52,mem=60gb"
  four-gpus-on-a-node:
    severity: warning
    forbid: {workers: {min: 5}}
    message: a GPU node has 4 cards, and this starts more workers than that
    source: architecture
    wrong: torchrun --nproc_per_node=8 fit.py
    right: torchrun --nproc_per_node=2 fit.py
  look-at-the-cards:
    severity: note
    when: {partition: gpulong}
    forbid: {command: {work: true, not_after: nvidia-smi}}
    message: the cards are shared by agreement, so look at them before you start
    help: run `nvidia-smi` first; a card over 80% load or 12 GB is taken
    wrong: "#PBS -q gpulong\npython fit.py"
    right: "#PBS -q gpulong\nnvidia-smi\npython fit.py"
  pin-the-node:
    severity: note
    when: {partition: gpulong, interactive: true}
    require: {option: host}
    message: a tmux session lives on one node, and this may land on the other
    help: run work of 30 minutes or more under tmux, and return to it with `-l host=gpu2` or `gpu3`
    wrong: {command: qsub -I -q gpulong}
    right: {command: qsub -I -q gpulong -l host=gpu3}
  no-killing-others:
    forbid: {command: {name: [kill, xargs, fuser], matches: '^(sudo )?(kill .*\$\(nvidia-smi\)|fuser .*-k.*/dev/nvidia)'}}
    message: this kills whatever runs on the GPUs, other users' work too
    help: kill only your own processes, by their ids
    wrong: kill $(nvidia-smi --query-compute-apps=pid --format=csv,noheader)
    right: kill "$my_pid"

notes:
  login nodes: They are for light tasks only.
  sessions: A dropped SSH link kills work that is not under tmux. End the session and leave the node when you are done.

new:
  recipe: interactive
  omit: [ngpus, gpus]
  gpu_jobs: {partition: gpulong, setup: [nvidia-smi]}
  interactive:
    advice:
      - "Run this on login1 (check with `hostname`); from login2 it hangs."
      - "On the node, pick a free card with `nvidia-smi`, and set CUDA_VISIBLE_DEVICES to it."
      - "For 30 minutes or more, work inside `tmux new -s NAME`; return to it with `-l host=gpu2` or `gpu3`."
