#!/usr/bin/env bash
# Measures how often each seat wins, and how long games last, by self-play.
set -euo pipefail

if [[ ${1:-} == -* ]]; then
    cat >&2 <<'END'
usage: balance.sh [GAME...]

Prints a Markdown table with a row for each game named, or for every variant. The engine chooses every move.
Set by the environment:
  OPENINGS     how many pairs of games each variant gets (100)
  FIRST_MOVE   White's first move, in place of its own choice
  NODES        about how many nodes are searched for each move (20000)
  CONCURRENCY  the games played at once (1); it does not change the results
  OUT          a folder that keeps the games, so that the same command resumes the study

example: OPENINGS=50 CONCURRENCY=2 balance.sh hexquint hexquint-swap
END
    exit 2
fi
if [[ ${RANDOM_PLIES:-0} != 0 ]]; then
    echo "balance.sh plays no random moves, as they decide games; 'quintile-referee match --random-plies N' does" >&2
    exit 2
fi
PATH=${QUINTILE_BIN:+$QUINTILE_BIN:}$PATH
pairs=${OPENINGS:-100}
nodes=${NODES:-20000}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
variants=${*:-$(quintile games --names)}
book=()
if [[ -n ${FIRST_MOVE:-} ]]; then
    echo "startpos moves $FIRST_MOVE" >"$work/first-move.txt"
    book=(--openings "$work/first-move.txt")
fi

# Each pair is a match of its own, and `report` would not join games whose stamps differ.
as_one_match='to_entries[] | .value + {id: (.key + 1), pair: (.key / 2 | floor + 1)} | del(.stamp)'
# shellcheck disable=SC2016
row='
    def percent: . * 100 | round;
    [ "`\(.game)`", "\(.games) (\(.distinct_games))",
      (.seat_shares | .p1win, .p2win, .draw | "\(.share | percent) % (\(.low | percent)–\(.high | percent))"),
      (.plies.median | floor), .plies.max, (.endings | to_entries | max_by(.value).key) ]
    | "| \(map(tostring) | join(" | ")) |"'

echo '| Variant | Games (distinct) | White wins | Black wins | Draws | Median plies | Longest | Commonest ending |'
echo '|---|--:|--:|--:|--:|--:|--:|---|'
for variant in $variants; do
    # Only the limit varies the games. It runs from half of NODES to one and a half. Equal engines would play both games
    # of a pair alike, so one has a tenth more, and each seat has it once.
    files=()
    for ((pair = 0; pair < pairs; pair++)); do
        limit=$((nodes / 2 + nodes * pair / pairs))
        folder=${OUT:-$work}/$variant-chosen/$pair
        quintile-referee match --out "$folder" --game "$variant" --games 2 --random-plies 0 "${book[@]}" \
            --engine cmd=builtin "nodes=$limit" --engine cmd=builtin "nodes=$((limit + limit / 10))" \
            --concurrency "${CONCURRENCY:-1}" >/dev/null
        files+=("$folder/games.jsonl")
    done
    jq -cs "$as_one_match" "${files[@]}" >"$work/games.jsonl"
    RUST_LOG=error quintile-referee report "$work/games.jsonl" --json | jq -r "$row"
done
