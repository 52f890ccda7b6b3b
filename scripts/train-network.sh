#!/usr/bin/env bash
# Goes on training one of the shipped networks, with settings that suit its game.
# The same command again resumes. docs/training.md has the method.
#
# usage: scripts/train-network.sh hive|trax|hexquint|quint|quad|hexnut|diydraughts [FOLDER]
# environment: QUINTILE_BIN (the folder of the programs; default: on the PATH), JOBS (default 2), ROUNDS (default 4)
set -euo pipefail

game=${1:-}
out=${2:-training/$game}
case $game in
hive) shipped=hive/network.nnue recipe=(--games 16000 --nodes 700 --result-weight 10 --also "hive-mlp,hive-mlp") ;;
trax) shipped=trax/network.nnue recipe=(--games 16000 --nodes 1200 --result-weight 10) ;;
hexquint)
    shipped=hexquint/hexquint.nnue
    recipe=(--games 40000 --nodes 1000 --result-weight 15 --also
        "hexquint-swap,hexquint-dropall,hexquint-swap,hexquint-22,hexquint-swap-17,hexquint,hexquint-dropall-swap")
    ;;
quint) shipped=hexquint/quint.nnue recipe=(--games 24000 --nodes 1000 --result-weight 15 --also "quint,quint-15,quint-25") ;;
quad) shipped=hexquint/quad.nnue recipe=(--games 44000 --nodes 1000 --result-weight 15 --also "quad,quad-12,quad-20") ;;
hexnut) shipped=hexnut/network.nnue recipe=(--games 8000 --nodes 700 --result-weight 15 --also "hexnut-ko,hexnut-ko,hexnut-ko") ;;
diydraughts) shipped=diydraughts/network.nnue recipe=(--games 16000 --nodes 700 --result-weight 15) ;;
*)
    echo "usage: $0 hive|trax|hexquint|quint|quad|hexnut|diydraughts [FOLDER]" >&2
    exit 2
    ;;
esac

"${QUINTILE_BIN:+$QUINTILE_BIN/}quintile" train --game "$game" --out "$out" --rounds "${ROUNDS:-4}" --jobs "${JOBS:-2}" \
    --start shipped --match-games 1000 "${recipe[@]}"
echo "If that network was promoted, copy it to $(dirname "$0")/../src/games/$shipped and build again."
