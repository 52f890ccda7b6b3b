#!/usr/bin/env bash
# Tests the Python package, and that the library under it needs no web server or process code.
set -euo pipefail

dependencies=$(cargo tree --locked --package quintile-python --edges normal --prefix none)
if grep -E '^(tokio|axum|process-wrap|nix|clap) ' <<<"$dependencies"; then
    echo 'these belong behind the feature "programs"' >&2
    exit 1
fi
scripts/test-python.sh
