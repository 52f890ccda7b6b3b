#!/usr/bin/env bash
# Lints the Rust, the shell scripts and the Python. The page's JavaScript is linted in steps/web.sh.
set -euo pipefail

# `cargo fmt` would miss the games, whose modules a macro declares.
git ls-files -z '*.rs' | xargs -0 rustfmt --edition 2024 --check
cargo clippy --locked --all-targets --all-features -- -D warnings
cargo clippy --locked --package quintile-python --package quintile-wasm -- -D warnings
clippy-driver --edition 2024 -D warnings --emit=metadata --out-dir "${CARGO_TARGET_DIR:-target}" scripts/bare-loop.rs
git ls-files -z '*.sh' .ci/run | xargs -0 shellcheck --external-sources --source-path=SCRIPTDIR
ruff check --no-cache --line-length 120 --extend-select E,W,I,B,UP scripts adapters/python tests/python
ruff format --no-cache --line-length 120 --check scripts adapters/python tests/python
mypy --strict --cache-dir /dev/null scripts
