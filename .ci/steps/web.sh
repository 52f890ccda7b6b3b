#!/usr/bin/env bash
# Lints and type-checks the board's page, and tests it in Chromium and Firefox, both served and as a static site.
set -euo pipefail

npm ci --prefix tests/web --no-audit --no-fund
PATH=$PWD/tests/web/node_modules/.bin:$PATH
scratch=$(mktemp -d)
trap 'wait; rm -rf "$scratch"' EXIT

sources=(adapters/web adapters/wasm tests/web scripts/bench-*.mjs)
prettier --print-width 120 --check 'adapters/{web,wasm}/**/*.js' 'tests/web/**/*.js' scripts/bench-*.mjs
eslint --config tests/web/eslint.config.js "${sources[@]}"
tsc --project tests/web
tsc --project tests/web/tsconfig.workers.json

in_browsers() {
    node --test --test-reporter spec --test-concurrency 1 tests/web/browser/{all.test,firefox}.js
}

try_site() {
    [[ -n ${BUILT_SITE:-} ]] || scripts/build-site.sh "$scratch/site"
    QUINTILE_SITE=${BUILT_SITE:-$scratch/site} in_browsers
}

# One run of the tests does not fill two cores.
try_site >"$scratch/site.log" 2>&1 &
site=$!
in_browsers
status=0
wait $site || status=$?
cat "$scratch/site.log"
exit $status
