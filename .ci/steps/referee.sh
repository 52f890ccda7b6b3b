#!/usr/bin/env bash
# Runs the referee's soak and its benchmarks, small.
set -euo pipefail

cargo build --quiet --locked --example mock-engine
mock=${CARGO_TARGET_DIR:-target}/debug/examples/mock-engine

python3 -B scripts/soak-referee.py "$QUINTILE_BIN" --mock "$mock" --games 1000 --kills 4 --suspensions 4
python3 -B scripts/bench-referee.py "$QUINTILE_BIN" --engine "$mock game={game}" \
    --only babylon --games 40 --runs 1 --sizes 100 1000
python3 -B scripts/bench-ratings.py "$QUINTILE_BIN" --games 2000
