#!/usr/bin/env bash
# What cannot be made costs only its own blob, with a warning that names the remedy.
source "$(dirname "$0")/../../support/shell/nvidia.sh"
need_both_ptxas

succeeds capture a.clpack --devices nvidia:sm_52 --devices nvidia:sm_86 --devices nvidia:sm_90 "$(ptxas 13)"
has_line 'no blob for nvidia:sm_52: ptxas 13.0 does not know'
holds a.clpack 'cubin sm_86, cubin sm_90, PTX sm_52'
fails capture a.clpack --devices nvidia:sm_52 --devices nvidia:sm_90 --required "$(ptxas 13)"
succeeds compile --devices nvidia:sm_52 --devices nvidia:sm_90 "$(ptxas 13)"
has_line 'warning: value.cl gets no blob for nvidia:sm_52: ptxas 13.0 does not know sm_52. .*CLEMBED_PTXAS'
has_no_line sm_90
fails compile --devices nvidia:sm_990 --devices nvidia:sm_90 --required "$(ptxas 13)"
has_line 'no blob for nvidia:sm_990: ptxas 13.0 does not know sm_990. .*Remove REQUIRED'

# Inline assembly that older GPUs lack.
with_instruction 'redux.sync.add.s32 %r1, %r1, 1;'
succeeds compile --devices nvidia:all "$(ptxas 13)"
has_line "no blob for nvidia:sm_75: ptxas 13.0 refuses the PTX: .*'redux' requires .target sm_80.* with FOR"
has_no_line 'nvidia:(all|sm_8)'
link_app
on 75 13.0 run_app
has_line '^value source 7$'
on 87 11.0 run_app
blob_has 1 '^\.target sm_80,'
blob_has 1 '^\.version 7\.0$'
fails compile --devices nvidia:all --required
has_line 'no blob for nvidia:sm_50, sm_52, sm_60, sm_61, sm_70, sm_75: the PTX needs a later GPU, and only ptxas makes cubins'

with_instruction 'nonsense;'
succeeds compile --devices nvidia:all "$(ptxas 13)"
has_line 'no blob for nvidia:all: ptxas 13.0 refuses the PTX.* correct the inline assembly'
has_no_line 'nvidia:sm_|recent ptxas'
fails compile --devices nvidia:all --required "$(ptxas 13)"
fails compile --devices nvidia:all --required
has_line 'no blob for nvidia:all: driver 580.178.04 refuses the PTX'

# Under an older target, a later GPU would run a spin lock in lock step.
with_instruction 'atom.global.cas.b32 %r1, [%rd1], 0, 1;'
succeeds capture a.clpack --devices nvidia:sm_52 --devices nvidia:sm_75 --required "$(ptxas 12)"
holds a.clpack 'cubin sm_52, cubin sm_75, PTX sm_75'
succeeds capture a.clpack --devices nvidia:all --required "$(ptxas 12)"
succeeds clembed inspect --json a.clpack
has_line '"architecture": "compute_70"'

# A text that tests the architecture is not retargeted, from the driver or from a pack.
with_instruction ''
printf '#if __CUDA_ARCH__ >= 900\n#endif\n' >>value.cl
succeeds capture own.clpack --devices gpu
refusal="no blob for nvidia:sm_80: the driver's PTX cannot be retargeted, .* __CUDA_ARCH__, .* set with FOR"
succeeds compile --devices nvidia:sm_80
has_line "$refusal"
without_drivers fails compile --devices nvidia:sm_80 --prebuilt own.clpack --required "$(ptxas 13)"
has_line "$refusal"

# A text that tests an extension is retargeted. Its blob serves only GPUs that agree on having that extension.
printf '#ifdef cl_nv_unheard_of\n#endif\nkernel void value(global int* out) { *out = 7; }\n' >value.cl
succeeds compile --devices nvidia:sm_80 --required "$no_clang"
link_app
on 80 13.0 run_app
has_line '^value embedded 7$'
CLEMBED_FAULT_CL_DEVICE_EXTENSIONS='cl_nv_device_attribute_query cl_nv_unheard_of' on 80 13.0 run_app
has_line '^value source 7$'

echo 'kernel void value(global int* out) { *out = nonesuch; }' >value.cl
fails compile --devices nvidia:all "$no_clang"
has_line 'value.cl:1:.*nonesuch'
has_line 'value.cl does not compile for nvidia:all'
