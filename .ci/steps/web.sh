#!/usr/bin/env bash
# Lints and type-checks the board's page, and tests it in Chromium.
set -euo pipefail

command -v "${CHROMIUM:-chromium}" >/dev/null || { apt-get update -q && apt-get install -qy chromium; }
npm ci --prefix tests/web --no-audit --no-fund
PATH=$PWD/tests/web/node_modules/.bin:$PATH

sources=(adapters/web tests/web scripts/bench-web.mjs)
prettier --print-width 120 --check 'adapters/web/**/*.js' 'tests/web/**/*.js' scripts/bench-web.mjs
eslint --config tests/web/eslint.config.js "${sources[@]}"
tsc --project tests/web
node --test --test-reporter spec tests/web/browser/all.test.js
