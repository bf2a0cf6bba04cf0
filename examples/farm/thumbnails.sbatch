#!/bin/sh
# Thumbnails of many shaders as a Slurm array:
#
#   sbatch --array=0-15 thumbnails.sbatch 16 list.txt thumbnails --size 320x180 --time 5
#
# The arguments are the number of tasks, a file that names one shader on each line, a folder, and
# options for `raywalk render`. A shader a/b.glsl gives thumbnails/a/b.glsl.png. Pictures that are
# finished are kept, so a task that died can be given again.
#SBATCH --job-name=raywalk-thumbnails
#SBATCH --requeue
set -eu
tasks=$1 list=$2 folder=$3
shift 3
tr -d '\r' <"$list" | grep . | xargs -r -d '\n' \
    raywalk render --shard "$SLURM_ARRAY_TASK_ID/$tasks" --resume "$@" -o "$folder/{path}.png" --
