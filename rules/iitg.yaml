format: 1
title: IIT Guwahati GPU Compute Facility
date: undated
sources:
  guide: {title: IIT Guwahati GPU Cluster User Manual, url: "https://gpu.iitg.ac.in/"}
recognise:
  hosts: [gpu.iitg.ac.in]
scheduler: slurm
platform: {gpu_request: count, gpu_vendor: nvidia}

# Users' reports of the limits contradict each other, so none is given.
partitions:
  gpu_small:
  gpu_large: {suggest: false}

checks:
  limit-missing: off # the guide's own template has no time

rules:
  run-from-scratch:
    forbid: {work_directory: {matches: '^(~|\$HOME|/home)(/|$)'}}
    message: jobs run under `/scratch/$USER`, not in the home folder
    help: work in a project folder under `/scratch/$USER`, and submit from there
    wrong: ["cd ~/exp1\npython fit.py", {command: sbatch --wrap 'python fit.py', cwd: /home/abc/exp1}]
    right: "cd /scratch/$USER/exp1\npython ~/src/fit.py"
  data-on-scratch:
    severity: warning
    forbid:
      any:
        - command: {work: true, matches: '--(data|dataset|tmp|temp|input)[\w-]*[= ](~|\$HOME|/home)/'}
        - sets: {name: TMPDIR, matches: '^(~|\$HOME|/home)(/|$)'}
    message: data sets and temporary files belong under `/scratch/$USER`, not in the home folder
    wrong: python fit.py --data ~/imagenet
    right: python fit.py --data /scratch/$USER/imagenet
  request-the-gpu:
    kind: required-option
    when: {partition: [gpu_small, gpu_large]}
    require: {gpus: {min: 1}}
    message: a job sees a GPU only if it asks for one
    help: add `--gres=gpu:1`
    fix: {set: "--gres=gpu:1"}
    replaces: gpu-not-requested
    wrong: "#SBATCH -p gpu_small"
    right: "#SBATCH -p gpu_small --gres=gpu:1"
  name-the-partition:
    kind: required-option
    severity: note
    require: {option: --partition}
    message: the guide has every job name its partition
    fix: {set: --partition=gpu_small}
    wrong: "#SBATCH --gres=gpu:1"
    right: "#SBATCH -p gpu_small --gres=gpu:1"
  own-mail-address:
    severity: warning
    forbid: {option: {name: --mail-user, matches: '@example\.com$'}}
    message: this is the template's dummy address
    yields_to: placeholder-left
    wrong: "#SBATCH --mail-user=me@example.com"
    right: "#SBATCH --mail-user=abc@iitg.ac.in"
  gpu-without-gpu-work:
    severity: warning
    when: {gpus: {min: 1}, command: [tar, cp, rsync, unzip, gzip, wget]}
    require: {work: true}
    message: the job holds a GPU, but only moves files
    help: ask only for what the job needs
    wrong: "#SBATCH --gres=gpu:1\ntar xf data.tar"
    right: "#SBATCH --gres=gpu:1\ntar xf data.tar\npython fit.py"

notes:
  login node: No computing there.
  scratch: Users tidy it themselves.

new:
  gpu_option: --gres
  scratch: /scratch/$USER
  run_in_scratch: true
  gpu_jobs: {partition: gpu_small}
