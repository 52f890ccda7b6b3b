#!/usr/bin/env bash
# Goes on training one of the shipped networks, with settings that suit its game.
# The same command again resumes. docs/training.md has the method.
#
# usage: scripts/train-network.sh GAME [FOLDER]
# environment: QUINTILE_BIN (the folder of the programs; default: on the PATH), JOBS (default 2), ROUNDS (default 4)
set -euo pipefail

game=${1:-}
out=${2:-training/$game}
shipped=$game/network.nnue
start=(--start shipped --match-games 1000)
case $game in
hive) recipe=(--games 50000 --nodes 600 --random-moves 1 --epochs 1 --result-weight 0 --also "hive-mlp,hive-mlp,hive-mlp") ;;
trax)
    recipe=(--games 100000 --nodes 1000 --random-moves 2 --epochs 2 --result-weight 0 --also
        "trax,trax,trax,trax,trax,trax,trax,trax-8x8,trax-loop")
    ;;
hexquint)
    shipped=hexquint/hexquint.nnue
    recipe=(--games 40000 --nodes 1000 --result-weight 15 --also
        "hexquint-swap,hexquint-dropall,hexquint-swap,hexquint-22,hexquint-swap-17,hexquint,hexquint-dropall-swap")
    ;;
hexquint-solver)
    recipe=(--games 1200 --nodes 1000 --epochs 2 --also
        "hexquint,hexquint,hexquint,hexquint,hexquint,hexquint,hexquint,hexquint-dropall,hexquint-22")
    ;;
quint-solver) recipe=(--games 800 --nodes 500 --epochs 2 --also "quint,quint-15,quint-25") ;;
quad-solver) recipe=(--games 800 --nodes 500 --epochs 2 --also "quad,quad-12,quad-20") ;;
quint) shipped=hexquint/quint.nnue recipe=(--games 60000 --nodes 1000 --result-weight 10 --also "quint,quint-15,quint-25") ;;
quad) shipped=hexquint/quad.nnue recipe=(--games 60000 --nodes 1000 --result-weight 10 --also "quad,quad-12,quad-20") ;;
hexnut) recipe=(--games 12000 --nodes 1000 --result-weight 5 --also "hexnut-ko,hexnut-ko,hexnut-ko") ;;
diydraughts) recipe=(--games 12000 --nodes 700 --epochs 1 --result-weight 5) ;;
six) recipe=(--games 8000 --nodes 400 --also "six,six-swap,six-nosplit,six-19,six") ;;
cubeo) recipe=(--games 8000 --nodes 400 --also "cubeo,cubeo-strict,cubeo,cubeo-d8,cubeo") ;;
exxit) recipe=(--games 2000 --nodes 400 --also "exxit-29,exxit-19,exxit-exnihilo,exxit") ;;
mambo) recipe=(--games 8000 --nodes 400 --also "mambo-mamba,mambo-mamboa,mambo-swap,mambo") ;;
pentup) recipe=(--games 8000 --nodes 400 --also "pentup,pentup-misere") ;;
"")
    echo "usage: $0 GAME [FOLDER]" >&2
    exit 2
    ;;
*) recipe=(--games 8000 --nodes 400) ;;
esac
if [[ $game == *-solver ]]; then
    game=${game%-solver}
    shipped=hexquint/solver/$game.nnue start=(--for-solver)
fi

"${QUINTILE_BIN:+$QUINTILE_BIN/}quintile" train --game "$game" --out "$out" --rounds "${ROUNDS:-4}" --jobs "${JOBS:-2}" \
    "${start[@]}" "${recipe[@]}"
echo "If that network was promoted, copy it to $(dirname "$0")/../src/games/$shipped and build again."
