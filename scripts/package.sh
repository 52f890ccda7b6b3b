#!/usr/bin/env bash
# Writes an archive with the five programs, the licences and the manual, and prints its path.
#
# It runs on Linux and needs jq. For Linux it also needs `pip install cargo-zigbuild`, which links against an old
# glibc. For Windows it needs zip, and what cargo-windows.sh names.
set -euo pipefail

# The oldest that Rust supports, from 2012.
GLIBC=2.17

fail() { echo "error: $1" >&2 && exit 2; }
need() { command -v "$1" >/dev/null || fail "$1 is missing; run: $2"; }

[[ $# == 2 && $1 =~ ^(linux|windows)$ ]] || fail "write: $0 linux|windows FOLDER"
system=$1
need jq 'apt-get install jq'
if [[ $system == linux ]]; then
    need cargo-zigbuild 'pip install cargo-zigbuild'
    target=x86_64-unknown-linux-gnu ending=tar.gz pack=(tar --owner=0 --group=0 -czf)
    build=(cargo zigbuild --target "$target.$GLIBC")
else
    need zip 'apt-get install zip'
    need x86_64-w64-mingw32-gcc 'apt-get install gcc-mingw-w64-x86-64-posix'
    target=x86_64-pc-windows-gnu ending=zip pack=(zip -qr)
    build=(scripts/cargo-windows.sh build)
fi
mkdir -p -- "$2"
folder=$(realpath -- "$2")
[[ -w $folder ]] || fail "cannot write in $2"
cd "$(dirname "$0")/.."

metadata=$(cargo metadata --locked --format-version 1 --filter-platform "$target")
name=quintile-$(jq -r '.packages[] | select(.name == "quintile").version' <<<"$metadata")-$system-x86_64
draft=$(mktemp -d "$folder/.quintile-draft-XXXXXX")
trap 'rm -rf "$draft"' EXIT
mkdir "$draft/$name"

"${build[@]}" --release --locked --bins --config profile.release.strip=true --message-format json-render-diagnostics |
    jq -r '.executable // empty' | xargs -d '\n' -r cp -t "$draft/$name"
cp -r --parents README.md CHANGELOG.md protocol.md LICENSE-* docs adapters/cutegames "$draft/$name"

# Most libraries ask that their notices go with a program that holds them.
libraries=$(cargo tree --locked --target "$target" --edges normal,no-proc-macro --prefix none)
jq -r --arg used $'\n'"$libraries "$'\n' '.packages[] | select(.source) | "\n\(.name) v\(.version)" as $line
    | select($used | contains($line + "\n") or contains($line + " "))
    | [.manifest_path, "\(.name) \(.version), under \(.license): \(.repository // "")"] | @tsv' <<<"$metadata" |
    while IFS=$'\t' read -r manifest heading; do
        printf '\n======== %s\n\n' "$heading"
        find "${manifest%/*}" -maxdepth 1 -type f -iregex '.*/\(licen[cs]e\|copying\|copyright\|notice\)[^/]*' -print0 |
            sort -z | xargs -0 -r cat
    done >"$draft/$name/LICENSES-OF-LIBRARIES.txt"

(cd "$draft" && "${pack[@]}" "$name.$ending" "$name")
mv "$draft/$name.$ending" "$folder"
echo "$folder/$name.$ending"
