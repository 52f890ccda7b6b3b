#!/usr/bin/env bash
# Merges the shards in DIR into summary.txt, summary.json and report.html there. Fails if games are missing.
#
#     merge.sh REFEREE DIR
set -euo pipefail
referee=$1 folder=$2

# The page is written first, by a program that replaces only its own.
if [[ ! -e $folder/report.html && (-s $folder/summary.txt || -s $folder/summary.json) ]]; then
    echo "error: $folder holds a summary that no merge wrote; move it away, and give the same command again" >&2
    exit 1
fi

# A merge that fails leaves the last good summaries in place.
json=$("$referee" report "$folder" --json 2>/dev/null) || true
text=$("$referee" report "$folder" --html "$folder/report.html") || exit 1
printf '%s\n' "$json" >"$folder/summary.json"
printf '%s\n' "$text" >"$folder/summary.txt"
printf '%s\n' "$text"

if [[ $json != *$'\n  "finished": true'* ]]; then
    echo "error: the match is not finished; the same command resumes it" >&2
    exit 1
fi
