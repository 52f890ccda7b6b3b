#!/usr/bin/env bash
# One task of the job array: plays the shard with the task's number. A requeued task resumes it.
#
#     slurm-shard.sh REFEREE SHARDS DIR MATCH OPTION...
set -euo pipefail
referee=$1 shards=$2 folder=$3 index=$SLURM_ARRAY_TASK_ID

exec "$referee" match "${@:4}" --shard "$index/$shards" --out "$folder/shard-$index-of-$shards" >/dev/null
