#!/usr/bin/env bash
# The programs and their tests compile for Windows.
set -euo pipefail

with-targets scripts/cargo-windows.sh check --locked --all-targets
