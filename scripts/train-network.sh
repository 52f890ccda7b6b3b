#!/usr/bin/env bash
# Trains one of the shipped networks from nothing, and says whether the result is the shipped file.
# The same command again resumes. docs/training.md has the method.
#
# usage: scripts/train-network.sh hexquint|quint|quad|hexnut|diydraughts [FOLDER]
# environment: QUINTILE_BIN (the folder of the programs; default: on the PATH), JOBS (default 2)
set -euo pipefail

game=${1:-}
out=${2:-training/$game}
case $game in
hexquint)
    shipped=hexquint/hexquint.nnue rounds=6
    recipe=(--games 16000 --nodes 800 --epochs 10 --also
        "hexquint-dropall,hexquint-22,hexquint,hexquint-17,hexquint-dropall-22,hexquint-20,hexquint-dropall-17")
    ;;
quint) shipped=hexquint/quint.nnue rounds=4 recipe=(--games 6000 --nodes 800 --epochs 10 --also "quint-15,quint-25") ;;
quad) shipped=hexquint/quad.nnue rounds=5 recipe=(--games 8000 --nodes 800 --epochs 10 --also "quad-12,quad-20") ;;
hexnut) shipped=hexnut/network.nnue rounds=5 recipe=(--games 5000 --nodes 700 --epochs 8) ;;
diydraughts) shipped=diydraughts/network.nnue rounds=5 recipe=(--games 5000 --nodes 700 --epochs 8) ;;
*)
    echo "usage: $0 hexquint|quint|quad|hexnut|diydraughts [FOLDER]" >&2
    exit 2
    ;;
esac

"${QUINTILE_BIN:+$QUINTILE_BIN/}quintile" train --game "$game" --out "$out" --rounds "$rounds" --jobs "${JOBS:-2}" \
    --seed 1 --result-weight 30 "${recipe[@]}"

trained=$out/round-$rounds.nnue
shipped=$(dirname "$0")/../src/games/$shipped
if cmp -s "$trained" "$shipped"; then
    echo "$trained is the shipped network, byte for byte"
else
    echo "$trained differs from $shipped; if it wins a match against that, copy it there and rebuild"
fi
