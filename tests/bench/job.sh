#!/bin/bash
#SBATCH --job-name=finetune
#SBATCH --account=smithlab
#SBATCH --partition=gpu
#SBATCH --nodes=2
#SBATCH --ntasks-per-node=1
#SBATCH --gpus-per-node=2
#SBATCH --cpus-per-task=16
#SBATCH --mem=64G
#SBATCH --time=12:00:00
#SBATCH --output=finetune-%j.out

set -eo pipefail
module purge
module load cuda/12.4 python/3.11
# shellcheck source=/dev/null
source "$HOME/venvs/finetune/bin/activate"

export OMP_NUM_THREADS=8
export HF_HOME=/scratch/smithlab/$USER/cache
head=$(scontrol show hostnames "$SLURM_JOB_NODELIST" | head -n 1)
results=/scratch/smithlab/$USER/runs/$SLURM_JOB_ID
mkdir -p "$results"

# Carry on from the last checkpoint, if there is one.
if [ -f "$results/last.pt" ]; then
    resume=(--resume "$results/last.pt")
fi

srun torchrun --nnodes "$SLURM_JOB_NUM_NODES" --nproc_per_node 2 \
    --rdzv_id "$SLURM_JOB_ID" --rdzv_backend c10d --rdzv_endpoint "$head:29500" \
    train.py --config configs/base.yaml --epochs 20 --batch-size 64 \
    --learning-rate 3e-4 --output "$results" "${resume[@]}"
