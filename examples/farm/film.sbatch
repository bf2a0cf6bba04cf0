#!/bin/sh
# One long film as a Slurm array, each task drawing one shard:
#
#   sbatch --array=0-15 film.sbatch 16 shader.glsl -o frames/f%05d.png --size 4k --duration 60
#   raywalk join frames/f%05d.png -o film.mp4
#
# The first argument is the number of shards, and the rest go to `raywalk render`. To mend a task
# that died, give the same command with its number alone, as in --array=3.
#SBATCH --job-name=raywalk-film
#SBATCH --requeue
set -eu
shards=$1
shift
exec raywalk render --shard "$SLURM_ARRAY_TASK_ID/$shards" --resume \
    --threads "${SLURM_CPUS_ON_NODE:-1}" "$@"
