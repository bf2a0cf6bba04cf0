#!/bin/sh
# Thumbnails of many shaders as a Slurm array:
#
#   sbatch --array=0-15 thumbnails.sbatch 16 list.txt thumbnails --size 320x180 --time 5
#
# The arguments are the number of tasks, a file that names one shader on each line, a folder, and
# options for `raywalk render`. A shader a/b.glsl gives thumbnails/a/b.glsl.png. Pictures that are
# there are kept, so a task that died can be given again.
#SBATCH --job-name=raywalk-thumbnails
#SBATCH --requeue
set -eu
tasks=$1 list=$2 folder=$3
shift 3
tr -d '\r' <"$list" | awk -v tasks="$tasks" -v task="$SLURM_ARRAY_TASK_ID" 'NF && (NR - 1) % tasks == task' | {
    status=0
    while IFS= read -r shader; do
        picture=$folder/$shader.png
        mkdir -p -- "${picture%/*}"
        [ -e "$picture" ] ||
            raywalk render --threads "${SLURM_CPUS_ON_NODE:-1}" "$@" -o "$picture" -- "$shader" ||
            status=1
    done
    exit $status
}
