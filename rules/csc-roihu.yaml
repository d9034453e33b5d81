format: 1
title: Roihu, CSC Finland
date: 2026-08
sources:
  guide: {title: CSC user guide, url: "https://github.com/CSCfi/csc-user-guide", date: 2026-08-21}
recognise:
  hosts: [roihu-cpu-login*, roihu-gpu-login*]
scheduler: slurm
platform: {gpu_request: count, gpu_vendor: nvidia, local_directories: [$TMPDIR, $LOCAL_SCRATCH]}

complete: [partitions]
nodes:
  cpu: {cpus: 384, memory: 744G}
  cpu-large: {cpus: 384, memory: 1500G}
  hugemem: {cpus: 128, memory: 6037G}
  gh200: {cpus: 288, memory: 868G, gpus: {gh200: 4}}
  l40: {cpus: 64, memory: 366G, gpus: {l40: 2}}
partitions:
  small: {nodes: cpu-large, max: {time: 72h, nodes: 1}}
  medium: {nodes: cpu, max: {time: 36h, nodes: 6}, exclusive: true}
  large: {nodes: cpu, min: {nodes: 6}, max: {time: 36h, nodes: 60}, exclusive: true}
  longrun: {nodes: cpu-large, max: {time: 10d, nodes: 1, cpus: 192}}
  hugemem: {nodes: hugemem, max: {time: 36h, nodes: 1}}
  hugemem_longrun: {nodes: hugemem, max: {time: 10d, nodes: 1}}
  test: {nodes: cpu, max: {time: 15m, nodes: 2}, suggest: false}
  interactive: {nodes: cpu, max: {time: 36h, nodes: 1, cpus: 32, memory: 64G}, suggest: false}
  gpumedium: {nodes: gh200, min: {gpus: 1}, max: {time: 36h, nodes: 4, gpus: 4, cpus_per_gpu: 72}}
  gpularge: {nodes: gh200, min: {gpus: 4}, max: {time: 36h, nodes: 10, cpus_per_gpu: 72}}
  gputest: {nodes: gh200, min: {gpus: 1}, max: {time: 15m, nodes: 2, cpus_per_gpu: 72}, suggest: false}
  gpuinteractive: {max: {time: 12h, nodes: 1}, suggest: false}
  vizinteractive: {nodes: l40, max: {time: 12h, nodes: 1, cpus_per_gpu: 32}, suggest: false}

rules:
  account-required:
    kind: required-option
    require: {option: --account}
    message: every job needs a project's account
    help: add `--account=project_NUMBER`
    wrong: "#SBATCH -p small"
    right: "#SBATCH -p small --account=project_2001234"
  gpu-login-host:
    when: {partition: [gputest, gpumedium, gpularge, gpuinteractive]}
    forbid: {submit_host: {matches: ^roihu-cpu}}
    message: GPU jobs are submitted from roihu-gpu.csc.fi, whose processors are ARM as on the GPU nodes
    wrong: {command: sbatch -p gpumedium --wrap hostname, host: roihu-cpu-login1}
    right: {command: sbatch -p gpumedium --wrap hostname, host: roihu-gpu-login1}
  cpu-login-host:
    when: {partition: [test, small, longrun, medium, large, hugemem, hugemem_longrun, interactive]}
    forbid: {submit_host: {matches: ^roihu-gpu}}
    message: CPU jobs are submitted from roihu-cpu.csc.fi, whose processors are x86 as on the CPU nodes
    wrong: {command: sbatch -p small --wrap hostname, host: roihu-gpu-login1}
    right: {command: sbatch -p small --wrap hostname, host: roihu-cpu-login1}
  gpu-type:
    when: {partition: [gputest, gpumedium, gpularge]}
    require: {gpu_type: [gh200, ""]}
    message: the GPUs of this partition are of the type `gh200`
    fix: {replace: gh200}
    replaces: [site-limit-exceeded, site-unknown-name]
    wrong: "#SBATCH -p gpumedium --gres=gpu:a100:1"
    right: "#SBATCH -p gpumedium --gres=gpu:gh200:1"
  launch-with-srun:
    forbid: {command: [mpirun, mpiexec]}
    message: MPI programs are started with `srun` here
    wrong: mpiexec ./sim
    right: srun ./sim
  fill-whole-nodes:
    severity: note
    when: {partition: [medium, large]}
    forbid: {any: [{option: --ntasks}, {option: --ntasks-per-node, cpus_per_node: {max: 383}}]}
    message: this partition hands out whole nodes, so tasks on a node times cores for a task should be 384
    help: ask with `--nodes`, `--ntasks-per-node` and `--cpus-per-task`
    wrong: "#SBATCH -p medium -n 500"
    right: "#SBATCH -p medium -N 2 --ntasks-per-node=48 -c 8"
  network-disk-needs-a-whole-node:
    when: {option: --bb, not: {partition: [medium, large]}}
    require: {exclusive: true}
    message: "`--bb` needs a whole node, or the job may be cancelled with no log"
    fix: {set: --exclusive}
    wrong: '#SBATCH -p gpumedium --bb="#BB_LUA SBF storagesize=10G"'
    right: '#SBATCH -p gpumedium --exclusive --bb="#BB_LUA SBF storagesize=10G"'
  no-bare-conda:
    forbid: {command: {name: [conda, mamba], matches: '^(conda|mamba) (activate|create|install|env) '}}
    message: conda environments must be inside a container
    help: build one with Tykky
    replaces: conda-not-initialised
    wrong: conda activate ~/envs/ml
    right: apptainer exec ml.sif python fit.py
  no-mail-yet:
    kind: forbidden-option
    severity: note
    forbid: {option: {name: --mail-type, matches: '^(?!NONE$)'}}
    message: no mail is sent yet
    fix: {remove: true}
    wrong: "#SBATCH --mail-type=END"
    right: "#SBATCH -p small"

notes:
  large jobs: The partitions large and gpularge need a scalability test first.

new:
  launcher: srun
  required: [account]
  gpu_option: --gres
  gpu_type_in: count
  gpu_jobs: {cpus_per_gpu: 72, gpu_type: gh200}
