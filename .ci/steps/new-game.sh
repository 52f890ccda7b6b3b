#!/usr/bin/env bash
# The test of the design: a copy of the tree gains tests/new-game/gomoku and one line in the list of games,
# and with no other edit the programs must serve that game.
set -euo pipefail

scratch=$(mktemp -d)
server=
trap '[ -z "$server" ] || kill "$server"; rm -rf "$scratch"' EXIT

# expect WHAT PATTERN: standard input must match the pattern.
expect() {
    local output
    output=$(cat)
    grep -qE -- "$2" <<<"$output" || { printf '%s: expected /%s/ in:\n%s\n' "$1" "$2" "$output" >&2; exit 1; }
    echo "ok: $1"
}

rustfmt --edition 2024 --check tests/new-game/gomoku/mod.rs
git ls-files -z --cached --others --exclude-standard | tar --null --files-from - -cf - | tar -xf - -C "$scratch"

# The compiled dependencies are copied, not shared, so that the extra game never reaches the real build.
built=${CARGO_TARGET_DIR:-target}
if [ -d "$built/debug/deps" ]; then
    mkdir "$scratch/target"
    (cd "$built" && tar --format=posix --exclude='*quintile*' -cf - debug/{.fingerprint,build} debug/deps/{lib*,*.d}) |
        tar -xf - -C "$scratch/target"
fi

cd "$scratch"
cp -r tests/new-game/gomoku src/games/
sed -i '/^games! {/,/^}/ s/^}/    gomoku,\n}/' src/games/mod.rs

# This builds the programs, and runs the suites that every game must pass.
CARGO_TARGET_DIR=target CARGO_INCREMENTAL=0 cargo test --quiet --locked \
    --config profile.dev.package.quintile.opt-level=0 --config profile.dev.package.quintile.debug=false \
    --test games --test view -- properties:: clicks::
PATH=$scratch/target/debug:$PATH
game=(--game gomoku)
four_in_a_row='startpos moves b2 b3 c2 c3 d2 d3 e2 f2'

quintile games | expect 'the list' '^gomoku'
quintile "${game[@]}" perft 3 | expect 'perft' '^nodes 88$'
quintile "${game[@]}" solve --json "$four_in_a_row" | expect 'the solver' '"result":"p1win"'
printf 'position %s\ngo depth 2\n' "$four_in_a_row" | quintile "${game[@]}" | expect 'the search' 'score mate 1 .* pv a2$'
quintile train "${game[@]}" --out trained --rounds 1 --games 8 --nodes 30 --epochs 1 --match-games 2 |
    expect 'training' 'round-1.nnue$'
quintile-referee match "${game[@]}" --games 2 --random-plies 3 --each cmd=builtin nodes=50 --out match --json \
    --engine name=trained option.EvalFile=trained/round-1.nnue --engine name=untrained | jq -c .reasons |
    expect 'a refereed match' '^\{"rules":2\}$'
quintile render match/games.pgn | expect 'render' 'Ply 9: White plays'
printf 'a2\n' | quintile "${game[@]}" play "$four_in_a_row" | expect 'play' '(\*W\*){5}'
printf 'genmove b\n' | quintile-gtp "${game[@]}" --movetime 50 2>/dev/null | expect 'GTP' '^= [A-T][0-9]+$'

mkfifo announcement
quintile-web --port 0 --no-open >announcement &
server=$!
exec 3<announcement
read -r -t 60 url <&3
url=$(grep -oE '^http://[^/]+' <<<"$url")
ask() { curl --silent --show-error --fail --noproxy '*' --max-time 60 --header "Origin: $url" "$@"; }
ask "$url/api/setup" | jq -r '.games[].title' | expect "the board's list" '^Gomoku$'
ask --json '{"game": {"variant": "gomoku", "moves": ["b2"]}, "ply": 1}' "$url/api/view" |
    jq -c '[.scene.cells, .scene.targets, .about.rules | length]' | expect "the board's scene" '^\[9,8,2\]$'
