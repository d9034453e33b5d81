#!/bin/bash
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=4
#SBATCH --time=24:00

torchrun --nnodes=2 --nproc_per_node=4 --rdzv_endpoint="$(hostname):29500" --rdzv_backend=c10d train.py
