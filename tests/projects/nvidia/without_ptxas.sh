#!/usr/bin/env bash
# On a machine without ptxas, its own GPU gets the driver's cubin, and the others PTX.
source "$(dirname "$0")/../../support/shell/nvidia.sh"

all='cubin sm_90, PTX all'
(($(builds compile --devices nvidia:all --required "$no_clang") == 1)) || fail "the text was not compiled once"
has_line 'warning: value.cl on nvidia:all: it gets PTX only: only ptxas makes cubins for a GPU that this machine lacks'
(($(wc -l <"$output") == 1)) || fail "there is more than one warning"
link_app
holds app "$all"
has_line "PTX from this machine's driver 580.178.04, assembled by driver 580.178.04"
run_app
has_line '^value embedded 7$'
blob_has 1 '^cached cubin$'
for capability in 61 86 120; do
    on $capability 13.0 run_app
    has_line '^value embedded 7$'
    blob_has 1 '^\.target sm_50, texmode_independent$'
    blob_has 1 '^\.version 6\.0$'
done

# Its pack serves a machine that has no tool at all, and nothing is made twice where there is one.
succeeds capture all.clpack --devices nvidia:all --required "$no_clang"
holds all.clpack "$all"
without_drivers succeeds compile --devices nvidia:all --prebuilt all.clpack --required "$no_clang"
is_silent
(($(builds compile --devices nvidia:all --prebuilt all.clpack --required) == 0)) || fail "the pack was not used"
link_app
holds app "$all"

succeeds compile --devices nvidia:sm_90 --required
is_silent
no_cache succeeds capture all.clpack --devices nvidia:sm_90 --required
has_line "it gets PTX only: the driver's cache holds no cubin that clembed can read. Install the CUDA toolkit"
holds all.clpack 'PTX sm_90'

# The driver cannot check PTX for a later GPU, so that gets the PTX of the driver's own.
succeeds compile --devices nvidia:sm_120 --required
link_app
on 120 13.0 run_app
has_line '^value embedded 7$'
blob_has 1 '^\.target sm_90,'

CLEMBED_FAULT_CRASH=clCreateProgramWithBinary succeeds compile --devices nvidia:all
has_line 'gets no blob for nvidia:all: driver 580.178.04 failed: the driver crashed.* Install the CUDA toolkit'
without_drivers succeeds compile --devices nvidia:all
has_line 'gets no blob for nvidia:all: the tool ptxas is not at none. Install '
