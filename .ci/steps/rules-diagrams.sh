#!/usr/bin/env bash
# The diagrams in the rules pages are what `quintile render` draws today.
set -euo pipefail

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

scripts/draw-rules.sh "$QUINTILE_BIN" "$scratch"
for drawn in "$scratch"/*.svg; do
    cmp "$drawn" "docs/images/${drawn##*/}" || { echo "run scripts/draw-rules.sh to redraw it" >&2; exit 1; }
done
