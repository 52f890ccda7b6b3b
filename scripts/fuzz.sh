#!/usr/bin/env bash
# Fuzzes the parsers with libFuzzer, on stable Rust. It needs a C++ compiler.
set -euo pipefail

# Cargo calls this script back as the compiler of this package alone, so no dependency is instrumented.
if [[ -n ${FUZZ_COMPILING:-} ]]; then
    exec "$@" -C passes=sancov-module -C llvm-args=-sanitizer-coverage-level=4 \
        -Cllvm-args=-sanitizer-coverage-{inline-8bit-counters,pc-table,trace-compares}
fi

if [[ ${1:-} == -* ]]; then
    cat >&2 <<'END'
usage: fuzz.sh [TARGET...]

Fuzzes each target named, or all of them, for FUZZ_SECONDS (300). A panic, an overflow, 10 seconds on one input or
2 GiB of memory is a fault: its input is saved in target/fuzz/faults, and the exit status is 1.

example: FUZZ_SECONDS=60 fuzz.sh pgn gtp
END
    exit 2
fi

script=$(realpath "$0")
cd "$(dirname "$script")/.."
work=target/fuzz
FUZZ_COMPILING=1 RUSTC_WORKSPACE_WRAPPER=$script CARGO_INCREMENTAL=0 \
    cargo build --quiet --locked --features fuzz --example guided-fuzz --target-dir "$work"
fuzzer=$work/debug/examples/guided-fuzz

status=0 targets=${*:-$("$fuzzer")}
for target in $targets; do
    corpus=$work/corpus/$target log=$work/$target.log
    mkdir -p "$corpus" "$work/faults"
    if FUZZ_TARGET=$target FUZZ_CORPUS=$corpus "$fuzzer" "$corpus" -max_total_time="${FUZZ_SECONDS:-300}" \
        -max_len=4096 -timeout=10 -rss_limit_mb=2048 -artifact_prefix="$work/faults/$target." >"$log" 2>&1; then
        echo "$target: $(tail -n 1 "$log")"
    else
        echo "$target: FAILED; see $log"
        status=1
    fi
done
exit "$status"
