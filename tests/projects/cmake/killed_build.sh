#!/usr/bin/env bash
# A generator that is killed mid-build leaves no child running, and the next build is correct.
source "$(dirname "$0")/../../support/helpers.sh"

# Waits up to a minute for a command to succeed.
eventually() {
    local tries
    for ((tries = 0; tries < 600; tries++)); do
        "$@" && return
        sleep 0.1
    done
    fail "this never came true: $*"
}

state_of() {
    sed -n "s/^$2:\s*\(\S*\).*/\1/p" "/proc/$1/status" 2>/dev/null || true
}

has_ended() {
    [[ $(state_of "$1" State) =~ ^Z?$ ]]
}

kernel src/slow.cl 0
project src <<'CMAKE'
add_opencl_kernels(k SOURCES slow.cl)
add_probe(k)
CMAKE
use_faulty_driver
configure_and_build

for signal in 9 15; do
    kernel src/slow.cl $signal
    : >calls
    CLEMBED_FAULT_HANG=clBuildProgram CLEMBED_FAULT_LOG=$PWD/calls build --target k >"$output" 2>&1 &
    building=$!
    eventually grep -q clBuildProgram calls
    child=$(awk '$2 == "clBuildProgram" { print $1 }' calls)
    generator=$(state_of "$child" PPid)
    [[ $(state_of "$generator" Name) == clembed ]] || fail "the driver does not run in a child of the generator"

    kill -$signal "$generator"
    eventually has_ended "$child"
    ! wait $building || fail "the build succeeded"
    succeeds build
    prints "slow embedded $signal" build/k_probe
done
