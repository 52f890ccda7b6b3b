#!/usr/bin/env bash
# Builds the Python package into a fresh virtual environment, and type-checks and tests it there.
set -euo pipefail
cd "$(dirname "$0")/.."

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
python3 -m venv "$work/venv"
PATH=$work/venv/bin:$PATH
export PYTHONDONTWRITEBYTECODE=1

# Without optimisation, which would take longer than the tests.
MATURIN_PEP517_ARGS='--profile dev --config profile.dev.package.quintile.opt-level=0' \
    pip install --quiet './adapters/python[pettingzoo]' 'pytest==9.2.0' 'mypy==2.5.0'
mypy --strict --cache-dir /dev/null --config-file adapters/python/pyproject.toml adapters/python/quintile
pytest --quiet -p no:cacheprovider tests/python
