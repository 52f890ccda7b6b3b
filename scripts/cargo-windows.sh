#!/usr/bin/env bash
# Runs a Cargo command for Windows on Linux, such as: scripts/cargo-windows.sh test
#
# It needs `rustup target add x86_64-pc-windows-gnu`, or else the source of the standard library and MinGW-w64's dlltool. To
# link it needs all of MinGW-w64, and to run anything Wine: apt-get install gcc-mingw-w64-x86-64-posix wine wine64
set -euo pipefail

target=x86_64-pc-windows-gnu
flags=(--target "$target")
if [[ ! -d $(rustc --print target-libdir --target "$target") ]]; then
    if [[ ! -d $(rustc --print sysroot)/lib/rustlib/src/rust/library ]]; then
        echo "error: this Rust cannot build for Windows; run: rustup target add $target" >&2
        exit 2
    fi
    export RUSTC_BOOTSTRAP=1
    flags+=(-Zbuild-std)
fi
CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=$(realpath "$(dirname "$0")/wine.sh") \
    exec cargo "${1:?name a command of Cargo, such as test}" "${flags[@]}" "${@:2}"
