#!/usr/bin/env bash
# FOR clauses and NVIDIA's options mean the same on every route.
source "$(dirname "$0")/../../support/shell/nvidia.sh"
need_both_ptxas

printf '#ifndef X\n#define X 7\n#endif\nkernel void value(global int* out) { *out = X; }\n' >value.cl

# Two settings are two compilations, however many GPUs share each.
count=$(builds compile --devices nvidia:all --required "$no_clang" --for nvidia:sm_61 --for-option=-DX=1 \
    --for nvidia:sm_80 --for-option=-DX=1)
((count == 2)) || fail "the driver compiled $count texts"
link_app
for case in '61 1' '80 1' '50 7' '90 7' '86 7' '130 7'; do
    on "${case% *}" 13.0 run_app
    has_line "^value embedded ${case#* }$"
done
on 80 12.0 run_app
has_line '^value embedded 1$'

# sm_90a, with its suffix, fits an sm_90 GPU and no later one.
succeeds compile --devices nvidia:sm_90a --required "$no_clang" --for nvidia:sm_90a --for-option=-DX=1
link_app
run_app
has_line '^value embedded 1$'
on 120 13.0 run_app
has_line '^value source 7$'

# A text that is wrong for one GPU costs only that one its blob.
succeeds compile --devices nvidia:sm_61 --devices nvidia:sm_90 --for nvidia:sm_61 --for-option=-DX=nonesuch
has_line 'warning: .*nonesuch'
has_line 'warning: value.cl does not compile for nvidia:sm_61'
has_no_line sm_90

# An option that acts after PTX reaches ptxas, and one that clembed does not know costs the cubin.
printf '#!/bin/sh\necho "$*" >>"%s"\nexec "%s" "$@"\n' "$PWD/arguments" "$CLEMBED_TEST_CUDA_13/bin/ptxas" >noting
chmod +x noting
for assembler in none "$PWD/noting"; do
    succeeds compile --devices nvidia:sm_90 "--tool=ptxas=$assembler" --required --option=-cl-nv-bogus
    has_line 'warning: .*PTX.*clembed cannot pass -cl-nv-bogus on to the assembler'
    succeeds compile --devices nvidia:sm_90 "--tool=ptxas=$assembler" --required --option=-cl-opt-disable
    is_silent
done
succeeds grep -e '--opt-level=0 --gpu-name sm_90 ' arguments
