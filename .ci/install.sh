#!/usr/bin/env bash
# Installs the last commit into the folder given, as a user would from Git, and plays a match far from the checkout.
set -euo pipefail

# Without optimisation, so that the dependencies built for the tests serve again.
cargo install --locked --git "file://$PWD" --root "$1" --debug --target-dir "${CARGO_TARGET_DIR:-target}"

# The networks are most of the packed crate, which a registry takes only up to 10 MB.
cargo package --locked --no-verify --allow-dirty --target-dir "$1/packed"
(($(wc -c <"$1"/packed/package/quintile-*.crate) < 10000000))

cd "$1"
[[ $(ls bin) == $'quintile\nquintile-gtp\nquintile-referee\nquintile-uhp\nquintile-web' ]]
bin/quintile-referee match --games 4 --each nodes=1000 --json | jq --exit-status '.games == 4 and .reasons.crash == null'
