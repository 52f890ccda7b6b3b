#!/usr/bin/env bash
# Finds the puzzles of the board's gallery: for each game, up to three wins in two moves and two in three.
#
# example: scripts/make-puzzles.sh target/release hive trax >> src/boards/web/puzzles.jsonl
set -euo pipefail

programs=${1:?usage: make-puzzles.sh PROGRAMS_FOLDER GAME...}
for game in "${@:2}"; do
    for plies in 3 5; do
        # So few nodes that a phone can judge an attempt at once. The status is 1 if a game has too few such puzzles.
        "$programs/quintile" puzzles --game "$game" --plies $plies --count $((plies == 3 ? 3 : 2)) --nodes 300000 \
            --format jsonl || [[ $? == 1 ]]
    done
done
