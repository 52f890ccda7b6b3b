#!/usr/bin/env bash
# Runs a match in shards under GNU parallel, here or over its --sshlogin, and merges them.
#
#     parallel-match.sh SHARDS DIR [--copy] [PARALLEL OPTION...] -- MATCH OPTION...
#
# The same command again resumes whatever was killed. Every host must have the programs and the book at the same
# paths, and must share DIR, unless --copy is given: each shard's folder then goes to its host and back by rsync.
# quintile-referee is taken from $QUINTILE_BIN, or else from PATH.
#
# Example:
#     scripts/parallel-match.sh 8 results --jobs 4 -- --game hexnut --games 1000 --each nodes=10000
set -euo pipefail
here=$(dirname "$(readlink -f "$0")")
# shellcheck source=scripts/cluster/arguments.sh
. "$here/cluster/arguments.sh"

read_arguments "$@"
[[ $(parallel --version 2>/dev/null) == "GNU parallel"* ]] || refuse "GNU parallel is not in PATH; install it"

options=(--null --line-buffer --workdir "$PWD") copies=false
[[ ! -t 2 ]] || options+=(--bar)
for option in ${scheduler_options[@]+"${scheduler_options[@]}"}; do
    if [[ $option == --copy ]]; then copies=true; else options+=("$option"); fi
done
if $copies; then
    # With --update, games that a host played before a lost connection are not overwritten by our older copy.
    options+=(--rsync-opts '-rltzR --update' --transferfile "$folder/shard-{#}-of-$shards/")
    options+=(--return "$folder/shard-{#}-of-$shards/")
fi

# Whole commands are parallel's input, so that it takes nothing in an engine's options for a replacement string.
print_commands() {
    local index word quote="'\\''"
    for ((index = 1; index <= shards; index++)); do
        ! $copies || mkdir -p "$folder/shard-$index-of-$shards"
        printf 'exec '
        for word in "$referee" match "${match_options[@]}" --shard "$index/$shards" --out "$folder/shard-$index-of-$shards"; do
            printf "'%s' " "${word//\'/$quote}"
        done
        printf '>/dev/null\0'
    done
}

status=0
parallel "${options[@]}" < <(print_commands) &
runner=$!
trap 'kill "$runner" 2>/dev/null || true; wait; exit 130' INT TERM
wait "$runner" || status=1
"$here/cluster/merge.sh" "$referee" "$folder" || status=1
exit "$status"
