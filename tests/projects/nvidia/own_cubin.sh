#!/usr/bin/env bash
# A build for the machine's own GPU: the cubin is the one that the driver runs, and the PTX stays behind it.
source "$(dirname "$0")/../../support/shell/nvidia.sh"

CUDA_CACHE_DISABLE=1 succeeds compile --devices gpu --required --option=-cl-nv-unheard-of
is_silent
link_app
holds app 'cubin own, PTX own'
for release in 13.0 13.4 14.0; do
    on 90 $release run_app
    has_line '^value embedded 7$'
    blob_has 1 '^cached cubin$'
done
on 90 12.0 run_app
has_line '^value embedded 7$'
blob_has 1 '^\.version 7\.8$'
on 120 13.0 run_app
blob_has 1 '^\.version 7\.8$'
on 89 13.0 run_app
has_line '^value source 7$'

# The process that compiles also reloads both blobs. If one crashes it, each is tried alone.
rm -f calls
CLEMBED_FAULT_LOG=$PWD/calls succeeds compile --devices gpu --required
grep clCreateProgramWith calls >created
[[ $(grep -c Source created) == 1 && $(cut -d' ' -f1 created | uniq | wc -l) == 1 ]] || fail "not one process: $(<created)"
CLEMBED_FAULT_CRASH=clCreateProgramWithBinary:2 succeeds capture own.clpack --devices gpu --required
holds own.clpack 'cubin own, PTX own'
CLEMBED_FAULT_FAIL=clCreateProgramWithBinary fails capture own.clpack --devices gpu --required
has_line 'its cubin does not load again.*its PTX does not load again'

# Where the driver's cache is of no use, there is no cubin.
no_cache succeeds capture own.clpack --devices gpu --required
has_line "only PTX is embedded, which is slow to load: the driver's cache holds no cubin .* add nvidia:sm_90 to DEVICES"
holds own.clpack 'PTX own'

# A spin lock for an older GPU would run in lock step on a later one.
with_instruction 'atom.global.cas.b32 %r1, [%rd1], 0, 1;'
sed -i s/sm_90/sm_61/ handed_out.ptx
on 61 13.0 succeeds compile --devices gpu --required
link_app
on 61 13.0 run_app
has_line '^value embedded 7$'
run_app
has_line '^value source 7$'
