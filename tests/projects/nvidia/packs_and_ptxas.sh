#!/usr/bin/env bash
# Every architecture from one GPU's pack, on a machine that has only ptxas.
source "$(dirname "$0")/../../support/shell/nvidia.sh"
need_both_ptxas

newer='cubin sm_75, cubin sm_80, cubin sm_86, cubin sm_89, cubin sm_90, cubin sm_100, cubin sm_103, cubin sm_120'
newer+=', cubin sm_121, PTX all'
succeeds capture own.clpack --devices gpu
without_drivers succeeds compile --devices nvidia:all --prebuilt own.clpack --required "$no_clang" "$(ptxas 12)"
is_silent
link_app
holds app "cubin sm_50, cubin sm_52, cubin sm_60, cubin sm_61, cubin sm_70, $newer, cubin own, PTX own"
has_line 'PTX from a pack, compiled by driver 580.178.04, assembled by ptxas 12.9'

# A pack comes before the driver, but only for the text and the settings that it was captured with.
with_pack=(compile --devices nvidia:sm_80 --prebuilt own.clpack "$no_clang" "$(ptxas 13)")
(($(builds "${with_pack[@]}") == 0)) || fail "the pack was not used"
(($(builds "${with_pack[@]}" --for nvidia:sm_80 --for-option=-cl-mad-enable) == 1)) || fail "the pack was used"
CLEMBED_FAULT_CRASH=clGetDeviceIDs succeeds "${with_pack[@]}" --required
echo '// edited' >>value.cl
without_drivers succeeds "${with_pack[@]}"
has_line 'own.clpack is stale'
has_line 'gets no blob for nvidia:sm_80: the tool clang'

succeeds capture all.clpack --devices nvidia:all --required "$no_clang" "$(ptxas 13)"
holds all.clpack "$newer"
has_line "PTX from this machine's driver 580.178.04, assembled by ptxas 13.0"
