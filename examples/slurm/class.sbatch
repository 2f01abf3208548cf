#!/bin/sh
# Builds, grades and plays a class as a Slurm job array, one shard to a task.
# Its arguments are those of "foothold class". From a folder that all nodes share:
#
#   sbatch --wait --array=1-8 class.sbatch download.zip --out results
#   foothold class download.zip --out results
#
# The second command finds the work done, and writes the grades and the pages.
# If tasks were cancelled or ran out of time, submit the whole array again:
# each task does only what is missing.
#
#SBATCH --job-name=foothold-class
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=2G
#SBATCH --time=01:00:00
#SBATCH --output=class-%a.out
#SBATCH --open-mode=append
#SBATCH --requeue
set -eu

exec foothold class --shard "$SLURM_ARRAY_TASK_ID/$SLURM_ARRAY_TASK_COUNT" --concurrency "$SLURM_CPUS_PER_TASK" "$@"
