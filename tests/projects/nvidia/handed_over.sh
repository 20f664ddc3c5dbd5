#!/usr/bin/env bash
# Older and newer GPUs and drivers are handed the right cubin, PTX or source.
source "$(dirname "$0")/../../support/shell/nvidia.sh"
need_both_ptxas

# Real cubins of CUDA 12.9 for every GPU, and of 13.0 for two, and the pack of an sm_90 under CUDA 13.1.
on 90 13.1 succeeds capture own.clpack --devices gpu
succeeds capture newer.clpack --devices nvidia:sm_86 --devices nvidia:sm_90 "$(ptxas 13)"
succeeds capture older.clpack --devices nvidia:all "$(ptxas 12)"
succeeds compile --devices none --prebuilt older.clpack --prebuilt newer.clpack --prebuilt own.clpack --required
link_app

# What a blob's own bytes say that it is. The ELF header has the capability, at a place that its ABI decides.
describe() {
    if grep -qa '^cached cubin' "$1"; then
        echo own
    elif grep -qa '^\.version' "$1"; then
        echo "PTX $(grep -aom1 'sm_[0-9]*' "$1")"
    else
        local abi release
        abi=$(od -An -tu1 -j8 -N1 "$1")
        release=$(grep -aom1 'release [0-9]*' "$1" || echo 'release 12')
        echo "sm_$(($(od -An -tu1 "-j$((abi == 7 ? 48 : 49))" -N1 "$1")))/${release#* }"
    fi
}

# gets <capability> <CUDA release> <blobs>: the driver refuses each, so that the load goes through them all.
gets() {
    CLEMBED_FAULT_FAIL=clCreateProgramWithBinary on "$1" "$2" run_app
    has_line '^value source 7$'
    local file blobs=''
    for file in blobs/*; do
        [[ ! -e $file ]] || blobs+="${blobs:+, }$(describe "$file")"
    done
    [[ $blobs == "$3" ]] || fail "sm_$1 under CUDA $2 was handed: $blobs"
}

gets 90 13.0 'own, sm_90/13, sm_90/12, PTX sm_90, PTX sm_86, PTX sm_50'
gets 90 12.2 'sm_90/12, PTX sm_90, PTX sm_86, PTX sm_50'
gets 86 14.0 'sm_86/13, sm_86/12, PTX sm_86, PTX sm_50'
gets 86 11.4 'PTX sm_86, PTX sm_50'
gets 61 12.3 'sm_61/12, PTX sm_50'
gets 52 10.2 'PTX sm_50'
gets 120 13.0 'sm_120/12, PTX sm_90, PTX sm_86, PTX sm_50'
gets 130 15.0 'PTX sm_90, PTX sm_86, PTX sm_50'
gets 35 11.4 ''
gets 52 8.0 ''
