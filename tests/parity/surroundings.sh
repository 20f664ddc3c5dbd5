#!/usr/bin/env bash
# What the generator says, and leaves behind, when the machine lets it down.
# shellcheck source=tests/parity/common.sh
source "$(dirname "$0")/common.sh"

use_faulty_driver
kernel k.cl 1

TMPDIR=$PWD/absent fails compile
says TMPDIR "$PWD/absent"

# Each level doubles the text, up to 128 MiB, which is within the limit.
write level0.h "int $(printf 'x%.0s' {1..4090});"
for ((level = 1; level <= 15; level++)); do
    write level$level.h "#include \"level$((level - 1)).h\"" "#include \"level$((level - 1)).h\""
done
kernel big.cl 1 '#include "level15.h"'
in_48_mib() (
    ulimit -v 49152
    "$@"
)
fails in_48_mib clembed compile --namespace n --name large --source big.cl --cpp k.cpp --pack k.clpack
says "big.cl (as large): memory ran out"

# With job control, a command in the background does not ignore SIGINT.
set -m
for signal in INT TERM; do
    : >calls
    CLEMBED_FAULT_HANG=clBuildProgram CLEMBED_FAULT_LOG=$PWD/calls \
        clembed compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack >"$output" 2>&1 &
    until grep -q clBuildProgram calls; do
        kill -0 $! || fail "the driver was never asked to build"
        sleep 0.05
    done
    [[ -n $(ls -A "$TMPDIR") ]] || fail "the build has no folder to remove"
    kill -$signal $!
    status=0
    trap : INT # Bash would take its child's death by SIGINT for its own.
    wait $! || status=$?
    [[ $(kill -l $status) == "$signal" ]] || fail "the status is $status"
    is_silent
    [[ -z $(ls -A "$TMPDIR") && ! -e k.cpp ]] || fail "SIG$signal left files: $(ls -A "$TMPDIR")"
done
