#!/usr/bin/env bash
# Tests whether one build of the engine is stronger than another.
set -euo pipefail

if [[ $# -lt 2 || $1 == -* ]]; then
    cat >&2 <<'END'
usage: sprt.sh NEW OLD [FLAG...]

Plays the engine NEW against OLD until an SPRT gives its verdict. Any flag goes to `quintile-referee match`; with
--out DIR, the same command resumes the test. ELO0 and ELO1 set the bounds, in normalised Elo (0 and 10).
Exits with 0 if NEW is stronger (H1), 3 if it is not (H0), and 4 if --games ran out first.

example: sprt.sh target/release/quintile ./old-quintile --game hexnut --each tc=0.5+0.005 --concurrency 2
END
    exit 2
fi
new=$1 old=$2
shift 2
PATH=${QUINTILE_BIN:+$QUINTILE_BIN:}$PATH

summary=$(quintile-referee match --engine "cmd=$new" name=new --engine "cmd=$old" name=old \
    --sprt "elo0=${ELO0:-0}" "elo1=${ELO1:-10}" --json "$@")

jq -r '
    def rounded: if . == null then "?" else . * 10 | round / 10 + 0 end;
    .pairings[0]
    | "\(.sprt.verdict) after +\(.wins) =\(.draws) -\(.losses): "
      + if .elo then "Elo \(.elo | rounded) (\(.elo_low | rounded) to \(.elo_high | rounded))"
        elif .elo_low then "Elo at least \(.elo_low | rounded)"
        else "Elo at most \(.elo_high | rounded)" end
      + ", LLR \(.sprt.llr | rounded)"' <<<"$summary"

case $(jq -r '.pairings[0].sprt.verdict' <<<"$summary") in
    H1) exit 0 ;;
    H0) exit 3 ;;
    *) exit 4 ;;
esac
