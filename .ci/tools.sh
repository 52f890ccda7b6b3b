#!/usr/bin/env bash
# Installs what the checks need besides Rust. Python's tools go into the folder given.
set -euo pipefail

if ! type shellcheck jq curl chromium slurmctld parallel sshd rsync ip >/dev/null 2>&1; then
    apt-get update -q
    DEBIAN_FRONTEND=noninteractive apt-get install -q -y --no-install-recommends \
        shellcheck jq curl chromium slurm-wlm parallel openssh-server openssh-client rsync iproute2
fi
python3 -m venv "$1"
"$1/bin/pip" install --quiet 'ruff==0.17.8' 'mypy==2.5.0'
