#!/usr/bin/env bash
# Runs the example scripts and the engine's soak, small.
set -euo pipefail

command -v jq >/dev/null || { apt-get update -q && apt-get install -qy jq; }
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
trap 'echo "tools.sh: line $LINENO failed" >&2' ERR

# A build that plays far worse: the test must pass the good one, and fail the bad one.
cat >"$work/weak" <<'END'
#!/bin/sh
exec "$QUINTILE_BIN/quintile" --option Skill=0
END
chmod +x "$work/weak"
QUINTILE_BIN=$(realpath "$QUINTILE_BIN")
export QUINTILE_BIN ELO1=100
match=(--game quad --each nodes=1000 --games 400)
scripts/sprt.sh "$QUINTILE_BIN/quintile" "$work/weak" "${match[@]}" --out "$work/sprt" | grep '^H1 after'
status=0
scripts/sprt.sh "$work/weak" "$QUINTILE_BIN/quintile" "${match[@]}" || status=$?
[[ $status == 3 ]]

COUNT=3 scripts/blunders.sh "$work/sprt/games.jsonl" --nodes 1000 --jobs 2 | tee "$work/blunders"
[[ $(grep -c $'\tblunder\t' "$work/blunders") == 3 ]]

OPENINGS=1 NODES=100 scripts/balance.sh 2>/dev/null | tee "$work/balance"
[[ $(grep -c '| 2 ([12]) | [0-9]* % ' "$work/balance") == $("$QUINTILE_BIN/quintile" games --names | wc -l) ]]
# Two pairs are two matches, whose games must be joined.
OPENINGS=2 NODES=100 scripts/balance.sh quad 2>/dev/null | grep '| 4 ([1-4]) |'

python3 -B scripts/soak-engine.py "$QUINTILE_BIN" --seconds 5
