#!/usr/bin/env bash
# Runs a match as a Slurm job array, with a job after it that merges the shards. Prints the two job ids.
#
#     slurm-match.sh SHARDS DIR [SBATCH OPTION...] -- MATCH OPTION...
#
# The same command again resumes whatever was cancelled or ran out of time. Every node must see DIR, the programs
# and the book at the same paths. quintile-referee is taken from $QUINTILE_BIN, or else from PATH.
# The sbatch options go to both jobs, except that --array=LIST picks the shards and --wait waits for the merge.
#
# Example:
#     scripts/slurm-match.sh 16 results --time=2:00:00 -- --game hexnut --games 10000 --each nodes=100000
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=scripts/cluster/arguments.sh
. "$here/cluster/arguments.sh"

read_arguments "$@"
command -v sbatch >/dev/null || refuse "sbatch is not in PATH; run this on a machine that can submit Slurm jobs"

array=1-$shards waits=false common=(--parsable --requeue --open-mode=append)
for option in ${scheduler_options[@]+"${scheduler_options[@]}"}; do
    case $option in
        --array=*) array=${option#*=} ;;
        --array | -a*) refuse "write --array=LIST" ;;
        --wait | -W) waits=true ;;
        *) common+=("$option") ;;
    esac
done

mkdir -p "$folder/logs"
# Slurm reads % in a file name as a pattern.
logs=${folder//%/%%}/logs

# On a federation, sbatch prints "ID;CLUSTER".
shard_job=$(sbatch --job-name=quintile-match --output="$logs/shard-%a.log" "${common[@]}" --array="$array" \
    "$here/cluster/slurm-shard.sh" "$referee" "$shards" "$folder" "${match_options[@]}")
echo "shards ${shard_job%%;*}"

merge=(sbatch --job-name=quintile-merge --output="$logs/merge.log" "${common[@]}" --cpus-per-task=1
    --dependency="afterany:${shard_job%%;*}")
! $waits || merge+=(--wait)
status=0
merge_job=$("${merge[@]}" "$here/cluster/merge.sh" "$referee" "$folder") || status=1
[[ -z $merge_job ]] || echo "merge ${merge_job%%;*}"

if ((status != 0)); then
    echo "error: the match was not merged whole; see $folder/logs" >&2
elif $waits; then
    cat "$folder/summary.txt"
else
    echo "The result will be in $folder/summary.txt, summary.json and report.html." >&2
fi
exit "$status"
