#!/usr/bin/env bash
# The cases of known_faults.txt give the right values through SPIR-V on Intel's CPU runtime, and get blobs for NVIDIA.
#
#   known_faults_here <clembed> <libclembed_run.so> <clembed_random_runner>
here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
# shellcheck source=tests/support/common.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/common.sh"

flags=()
for name in "${!tools[@]}"; do flags+=("--tool=$name=${tools[$name]}"); done
succeeds "$here/known_faults" compile spirv "$1" spirv "${flags[@]}"
succeeds "$here/known_faults" run spirv "$2" "$3" Intel
says '^run: [1-9][0-9]+ cases$'
succeeds "$here/known_faults" compile nvidia "$1" nvidia:sm_90 "${flags[@]}"
