#!/usr/bin/env bash
# Writes the board as static files, with index.html on top, which any web server can serve from any path.
# It needs `rustup target add wasm32-unknown-unknown`. See docs/site.md.
#
# example: scripts/build-site.sh site && python3 -m http.server --directory site
set -euo pipefail

refuse() {
    echo "build-site.sh: $1" >&2
    exit 2
}

[[ $# == 1 && $1 && $1 != -* ]] || refuse 'usage: scripts/build-site.sh FOLDER'
target=wasm32-unknown-unknown
[[ -d $(rustc --print target-libdir --target $target) ]] || refuse "Rust lacks a target: rustup target add $target"
{ mkdir -p "$1" && [[ -w $1 ]]; } || refuse "cannot write to the folder $1"
site=$(CDPATH='' cd "$1" && pwd)
for name in index.html service-worker.js; do
    [[ ! -e $site/$name ]] || grep -qE 'quintile\.wasm\.gzipped' "$site/$name" ||
        refuse "$1/$name is not Quintile's, and would be replaced; name another folder"
done
cd "$(dirname "$0")/.."

# The code is optimised for size, but the search needs its loops unrolled, and more than the usual stack.
RUSTFLAGS="${RUSTFLAGS:-} -C target-feature=+simd128 -C llvm-args=-unroll-threshold=300 \
-C link-arg=-zstack-size=8388608 -C link-arg=--compress-relocations" \
    cargo build --locked --package quintile-wasm --target $target --profile site

draft=$(mktemp -d "$site/.draft-XXXXXX")
trap 'rm -rf "$draft"' EXIT
cp -R adapters/web/static "$draft/page"
cp adapters/wasm/worker.js "$draft/page"
echo 'export { ask, connect } from "./workers.js";' >"$draft/page/host/chosen.js"
gzip -9n <"${CARGO_TARGET_DIR:-target}/$target/site/quintile_wasm.wasm" >"$draft/page/quintile.wasm.gzipped"

# A network is named by the checksum that ends it, so a browser keeps it for as long as it is in use.
mkdir -p "$site/networks"
networks=
for network in src/games/*/*.nnue; do
    name=$(tail -c 4 "$network" | od -An -tx1 | tr -d ' \n')
    gzip -9n <"$network" >"$draft/network"
    mv "$draft/network" "$site/networks/$name.gzipped"
    networks+="\"$name\", "
done

# The other files go into a folder that is named after their content, so no cache can mix two versions.
sha256() { if command -v sha256sum >/dev/null; then sha256sum; else shasum -a 256; fi | cut -c "1-$1"; }
mv "$draft/page/index.html" "$draft/source.html"
files=$(cd "$draft/page" && find . -type f | LC_ALL=C sort | while read -r file; do
    echo "  \"${file#./}\": \"$(sha256 64 <"$file")\","
done)
version=$(cat - "$draft/source.html" adapters/wasm/service-worker.js scripts/build-site.sh <<<"$files" | sha256 12)

policy="default-src 'none'; script-src 'self' 'wasm-unsafe-eval'; worker-src 'self' blob:; style-src 'self'; \
img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'"
sed -E -e "s#(href|src)=\"#&$version/#" -e "/<meta charset/ a\\
  <meta http-equiv=\"Content-Security-Policy\" content=\"$policy\">\\
  <link rel=\"preload\" href=\"$version/quintile.wasm.gzipped\" as=\"fetch\" crossorigin>" \
    "$draft/source.html" >"$draft/index.html"
printf 'const MANIFEST = { version: "%s", networks: [%s], files: {\n%s\n} };\n\n' "$version" "$networks" "$files" |
    cat - adapters/wasm/service-worker.js >"$draft/service-worker.js"

# In this order, a folder that is being served holds a whole site at every moment.
mkdir -p "$site/$version"
cp -R "$draft/page/." "$site/$version"
cp LICENSE-APACHE LICENSE-MIT "$site/$version"
mv "$draft/index.html" "$draft/service-worker.js" "$site"
echo "$site/index.html"
