#!/usr/bin/env bash
# The cases of known_faults.txt give the right values through SPIR-V on Intel's CPU runtime, and get blobs for NVIDIA.
#
#   known_faults_here.sh <libclembed_run.so> <clembed_random_runner>
source "$(dirname "$0")/../../support/helpers.sh"
known_faults=$checkout/tests/projects/offline/known_faults
use_drivers intel
need_compilers spirv nvidia

mapfile -t flags < <(tool_flags)
succeeds "$known_faults" compile spirv clembed spirv "${flags[@]}"
succeeds "$known_faults" run spirv "$1" "$2" Intel
has_line '^run: [1-9][0-9]+ cases$'
succeeds "$known_faults" compile nvidia clembed nvidia:sm_90 "${flags[@]}"
