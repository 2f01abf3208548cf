#!/bin/sh
# Plays a round robin or a gauntlet as a Slurm job array, one shard to a task.
# Its arguments are those of "foothold match". From a folder that all nodes share:
#
#   sbatch --wait --array=1-8 match.sbatch --roster class.csv --tc 10+0.1
#   foothold report shard-*-of-8.pgn --strict
#
# If tasks were cancelled or ran out of time, submit the whole array again:
# each task plays only what its file lacks.
#
#SBATCH --job-name=foothold
#SBATCH --array=1-4
#SBATCH --cpus-per-task=2
#SBATCH --mem-per-cpu=2G
#SBATCH --time=01:00:00
#SBATCH --output=shard-%a.out
#SBATCH --open-mode=append
#SBATCH --requeue
set -eu

shard=$SLURM_ARRAY_TASK_ID
shards=$SLURM_ARRAY_TASK_COUNT

exec foothold match --shard "$shard/$shards" --pgn "shard-$shard-of-$shards.pgn" --resume \
	--concurrency "$SLURM_CPUS_PER_TASK" "$@"
