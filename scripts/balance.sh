#!/usr/bin/env bash
# Measures how often each seat wins, and how long games last, by self-play from random openings.
set -euo pipefail

if [[ ${1:-} == -* ]]; then
    cat >&2 <<'END'
usage: balance.sh [GAME...]

Prints a Markdown table with a row for each game named, or for every variant. Set by the environment:
  OPENINGS      how many random openings each variant is played from (100)
  RANDOM_PLIES  their length (4)
  NODES         the nodes searched for each move (20000)
  CONCURRENCY   the games played at once (1); it does not change the results
  OUT           a folder that keeps the games, so that the same command resumes the study

example: OPENINGS=50 CONCURRENCY=2 balance.sh hexquint hexquint-dropall
END
    exit 2
fi
PATH=${QUINTILE_BIN:+$QUINTILE_BIN:}$PATH
openings=${OPENINGS:-100}
if [[ -z ${OUT:-} ]]; then
    OUT=$(mktemp -d)
    trap 'rm -rf "$OUT"' EXIT
fi
variants=${*:-$(quintile games --names)}

# The two games of a pair would be identical between equal engines. With one a tenth stronger they differ, and each
# seat has the stronger engine equally often.
nodes=${NODES:-20000}
more_nodes=$((nodes + nodes / 10))

echo '| Variant | Games (distinct) | White wins | Black wins | Draws | Median plies | Longest | Commonest ending |'
echo '|---|--:|--:|--:|--:|--:|--:|---|'
for variant in $variants; do
    quintile-referee match --game "$variant" --games $((2 * openings)) --random-plies "${RANDOM_PLIES:-4}" \
        --engine cmd=builtin "nodes=$nodes" --engine cmd=builtin "nodes=$more_nodes" \
        --concurrency "${CONCURRENCY:-1}" --out "$OUT/$variant" --json |
        jq -r '
            def percent: . * 100 | round;
            def share: "\(.share | percent) % (\(.low | percent)–\(.high | percent))";
            [ "`\(.game)`", "\(.games) (\(.distinct_games))", (.seat_shares | .p1win, .p2win, .draw | share),
              .plies.median, .plies.max, (.endings + (.reasons | del(.rules)) | to_entries | max_by(.value).key) ]
            | "| \(map(tostring) | join(" | ")) |"'
done
