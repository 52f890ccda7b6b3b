#!/usr/bin/env bash
# Builds the static site into the folder given, and checks that the programs and their tests compile for Windows.
set -euo pipefail

# Not the usual folder, which the other builds lock.
export CARGO_TARGET_DIR=$1/target
with-targets scripts/build-site.sh "$1/site"
with-targets scripts/cargo-windows.sh check --locked --all-targets
