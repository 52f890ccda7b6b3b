#!/usr/bin/env bash
# Installs what the checks need besides Rust. What is not Debian's goes into the folder given.
set -euo pipefail

programs=(shellcheck jq curl chromium firefox-esr slurmctld parallel sshd rsync ip x86_64-w64-mingw32-dlltool)
if ! type "${programs[@]}" >/dev/null 2>&1; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
        shellcheck jq curl chromium firefox-esr slurm-wlm parallel openssh-server openssh-client rsync iproute2 \
        binutils-mingw-w64-x86-64
fi
python3 -m venv "$1"
"$1/bin/pip" install --quiet 'ruff==0.17.8' 'mypy==2.5.0'

# `with-targets COMMAND` runs a command with a Rust that builds for other systems: conda-forge's, or else rustup's.
if type micromamba >/dev/null 2>&1; then
    micromamba create --quiet --yes --prefix "$1/rust" --channel conda-forge \
        rust=1.96.0 rust-src=1.96.0 rust-std-wasm32-unknown-unknown=1.96.0
else
    rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu
fi
cat >"$1/bin/with-targets" <<EOF
#!/bin/sh
PATH="$1/rust/bin:\$PATH" exec "\$@"
EOF
chmod +x "$1/bin/with-targets"
