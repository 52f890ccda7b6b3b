#!/usr/bin/env bash
# Lists the worst moves in a file of games: `quintile analyze` piped into jq.
set -euo pipefail

if [[ $# -lt 2 || $1 == --* ]]; then
    cat >&2 <<'END'
usage: blunders.sh FILE LIMIT [FLAG...]

Scores every move in FILE (PGN, games.jsonl or position lines) and prints the COUNT worst (10) as TSV.
The limit and any other flag go to `quintile analyze`.

example: blunders.sh match/games.jsonl --nodes 50000 --jobs 2
END
    exit 2
fi
PATH=${QUINTILE_BIN:+$QUINTILE_BIN:}$PATH

quintile analyze --each-move --format jsonl "$@" | jq -rn --argjson count "${COUNT:-10}" '
    ["line", "ply", "move", "bestmove", "loss", "mark", "fen"] as $columns
    # Keeping only the worst so far lets a file of any length through.
    | reduce (inputs | select(.mark)) as $row ([]; . + [$row] | sort_by(-.loss) | .[:$count])
    | $columns, (.[] | [.[$columns[]]])
    | @tsv'
