#!/usr/bin/env bash
# The test of the design: a copy of the tree gains tests/new-game/tictactoe and one line in the list of games,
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

rustfmt --edition 2024 --check tests/new-game/tictactoe/mod.rs
git ls-files -z --cached --others --exclude-standard | tar --null --files-from - -cf - | tar -xf - -C "$scratch"

# The compiled dependencies are copied, not shared, so that the extra game never reaches the real build.
built=${CARGO_TARGET_DIR:-target}
if [ -d "$built/debug/deps" ]; then
    mkdir "$scratch/target"
    (cd "$built" && tar --format=posix --exclude='*quintile*' -cf - debug/{.fingerprint,build} debug/deps/{lib*,*.d}) |
        tar -xf - -C "$scratch/target"
fi

cd "$scratch"
cp -r tests/new-game/tictactoe src/games/
sed -i '/^games! {/,/^}/ s/^}/    tictactoe,\n}/' src/games/mod.rs

# This builds the programs, and runs the suites that every game must pass.
CARGO_TARGET_DIR=target CARGO_INCREMENTAL=0 cargo test --quiet --locked \
    --config profile.dev.package.quintile.opt-level=0 --config profile.dev.package.quintile.debug=false \
    --test games --test view -- properties:: clicks::
PATH=$scratch/target/debug:$PATH
game=(--game tictactoe)
two_in_a_row='startpos moves a1 a2 b1 b2'

quintile games | expect 'the list' '^tictactoe'
quintile "${game[@]}" perft 9 | expect 'perft' '^nodes 127872$'
quintile "${game[@]}" solve --json | expect 'the solver' '"result":"draw"'
printf 'position %s\ngo depth 4\n' "$two_in_a_row" | quintile "${game[@]}" | expect 'the search' 'score mate 1 .* pv c1$'
printf 'position %s c1\nquery result\n' "$two_in_a_row" | quintile "${game[@]}" | expect 'UGI' '^response p1win$'
quintile-referee match "${game[@]}" --games 4 --random-plies 1 --each depth=9 --out match --json | jq -c .endings |
    expect 'a refereed match' '^\{"full-board":4\}$'
quintile render match/games.pgn | expect 'render' 'Ply 9: White plays'
printf 'c1\n' | quintile "${game[@]}" play "$two_in_a_row" | expect 'play' '\*W\*\*W\*\*W\*'
printf 'play b a1\nplay w a2\nplay b b1\nplay w b2\ngenmove b\nfinal_score\n' |
    quintile-gtp "${game[@]}" --movetime 500 2>/dev/null | expect 'GTP' '^= B\+1$'

mkfifo announcement
quintile-web --port 0 --no-open >announcement &
server=$!
exec 3<announcement
read -r -t 60 url <&3
url=$(grep -oE '^http://[^/]+' <<<"$url")
ask() { curl --silent --show-error --fail --noproxy '*' --max-time 60 --header "Origin: $url" "$@"; }
ask "$url/api/setup" | jq -r '.games[].title' | expect "the board's list" '^Tic-tac-toe$'
ask --json '{"game": {"variant": "tictactoe", "moves": ["b2"]}, "ply": 1}' "$url/api/view" |
    jq -c '[.scene.cells, .scene.targets, .about.rules | length]' | expect "the board's scene" '^\[9,8,1\]$'
