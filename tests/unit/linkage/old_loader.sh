#!/usr/bin/env bash
# The runtime needs no symbol that an OpenCL 1.2 loader lacks, and under NO_LINK_OPENCL none at all.
#
#   old_loader.sh <compiler> <OpenCL include folder> <runtime> <runtime without a loader>
set -euo pipefail

opencl_symbols() {
    nm --undefined-only "$1" | awk '$2 ~ /^cl[A-Z]/ { print $2 }' | sort -u
}

declared=$(echo '#include <CL/cl.h>' | "$1" -E -x c++ -DCL_TARGET_OPENCL_VERSION=120 -I "$2" - |
    grep -oE '\bcl[A-Z]\w+' | sort -u)
needed=$(opencl_symbols "$3")
too_new=$(comm -23 <(echo "$needed") <(echo "$declared"))
unlinked=$(opencl_symbols "$4")

[[ $needed == *clBuildProgram* ]] || { echo "nm finds no OpenCL symbol in $3" && exit 1; }
[[ -z $too_new ]] || { echo "newer than OpenCL 1.2: $too_new" && exit 1; }
[[ -z $unlinked ]] || { echo "needed under NO_LINK_OPENCL: $unlinked" && exit 1; }
