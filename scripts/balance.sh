#!/usr/bin/env bash
# Measures how often each seat wins, and how long games last, by self-play.
set -euo pipefail

if [[ ${1:-} == -* ]]; then
    cat >&2 <<'END'
usage: balance.sh [GAME...]

Prints a Markdown table with a row for each game named, or for every variant. Set by the environment:
  OPENINGS      how many pairs of games each variant gets (100)
  RANDOM_PLIES  the random moves that begin each pair (4). With 0, and under the swap rule, the engines choose them all.
  FIRST_MOVE    White's first move, in place of its own choice. No move is then random.
  NODES         about how many nodes are searched for each move (20000)
  CONCURRENCY   the games played at once (1); it does not change the results
  OUT           a folder that keeps the games, so that the same command resumes the study

example: OPENINGS=50 RANDOM_PLIES=0 CONCURRENCY=2 balance.sh hexquint hexquint-swap
END
    exit 2
fi
PATH=${QUINTILE_BIN:+$QUINTILE_BIN:}$PATH
pairs=${OPENINGS:-100}
nodes=${NODES:-20000}
if [[ -z ${OUT:-} ]]; then
    OUT=$(mktemp -d)
    trap 'rm -rf "$OUT"' EXIT
fi
variants=${*:-$(quintile games --names)}
book=()
if [[ -n ${FIRST_MOVE:-} ]]; then
    mkdir -p "$OUT"
    echo "startpos moves $FIRST_MOVE" >"$OUT/first-move.txt"
    book=(--openings "$OUT/first-move.txt")
    RANDOM_PLIES=0
fi

# usage: play FOLDER VARIANT PAIRS RANDOM_PLIES NODES
# Equal engines would play both games of a pair alike. So one is a tenth stronger, and each seat has it once.
play() {
    quintile-referee match --out "$1" --game "$2" --games $((2 * $3)) --random-plies "$4" "${book[@]}" \
        --engine cmd=builtin "nodes=$5" --engine cmd=builtin "nodes=$(($5 + $5 / 10))" \
        --concurrency "${CONCURRENCY:-1}" >/dev/null
}

# The two games from one random opening say much the same, so Wilson's interval counts them as one.
# shellcheck disable=SC2016
row='
    def percent: . * 100 | round;
    unique_by(.moves) as $games
    | ($games | length) as $count
    | ($games | map(if $random_openings then .moves[:.opening_plies] else .moves end) | unique | length) as $n
    | def share($result):
        ($games | map(select(.result == $result)) | length / $count) as $p
        | (($p + 1.92 / $n) / (1 + 3.84 / $n)) as $middle
        | (1.96 * ($p * (1 - $p) / $n + 0.96 / $n / $n | sqrt) / (1 + 3.84 / $n)) as $reach
        | "\($p | percent) % (\([$middle - $reach, 0] | max | percent)–\($middle + $reach | percent))";
    ($games | map(.moves | length) | sort) as $plies
    | [ "`\(.[0].game)`", "\(length) (\($count))", share("p1win"), share("p2win"), share("draw"),
        $plies[$count / 2 | floor], $plies[-1],
        ($games | map(.ending // .reason) | group_by(.) | max_by(length)[0]) ]
    | "| \(map(tostring) | join(" | ")) |"'

echo '| Variant | Games (distinct) | White wins | Black wins | Draws | Median plies | Longest | Commonest ending |'
echo '|---|--:|--:|--:|--:|--:|--:|---|'
for variant in $variants; do
    if [[ ${RANDOM_PLIES:-4} != 0 && $variant != *-swap* ]]; then
        play "$OUT/$variant" "$variant" "$pairs" "${RANDOM_PLIES:-4}" "$nodes"
        files=("$OUT/$variant/games.jsonl")
        random_openings=true
    else
        # With no random moves, only the limit can vary the games. It runs from half of NODES to one and a half.
        files=()
        random_openings=false
        for ((pair = 0; pair < pairs; pair++)); do
            play "$OUT/$variant-chosen/$pair" "$variant" 1 0 $((nodes / 2 + nodes * pair / pairs))
            files+=("$OUT/$variant-chosen/$pair/games.jsonl")
        done
    fi
    jq -rs --argjson random_openings "$random_openings" "$row" "${files[@]}"
done
