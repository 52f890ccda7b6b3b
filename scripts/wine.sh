#!/usr/bin/env bash
# Runs a Windows program under Wine, in a prefix of its own: scripts/wine.sh PROGRAM.exe [ARGUMENT…]
set -euo pipefail

target=${CARGO_TARGET_DIR:-$(dirname "$0")/../target}
WINEPREFIX=$(realpath --canonicalize-missing "$target/wine")
export WINEPREFIX WINEDEBUG=${WINEDEBUG:--all} WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

if [[ ! -e $WINEPREFIX/ready ]]; then
    mkdir -p "$WINEPREFIX"
    wineboot --init >&2
    # Cargo gives the tests paths with no drive, so their folders must be on the drive that holds the root.
    temporary=Z:${TMPDIR:-/tmp}
    for name in TEMP TMP; do
        wine reg add 'HKCU\Environment' /v "$name" /d "${temporary//\//\\}" /f >&2
    done
    # Rust takes random numbers from a library of Windows 10 that older releases of Wine lack.
    library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
    [[ -e $library ]] || x86_64-w64-mingw32-gcc -shared -x c - -o "$library" <<'END'
#include <windows.h>
#include <ntsecapi.h>
BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
END
    wineserver --wait
    touch "$WINEPREFIX/ready"
fi
exec wine "$@"
