# shellcheck shell=bash
# The one file that a test's script sources. The script then runs in an empty folder whose path has a space, finds
# `clembed` on PATH, and sees no OpenCL driver until it calls use_drivers. Set KEEP=1 to keep the folder.
#
# clembed_script_test() in tests/CMakeLists.txt sets CLEMBED_PREFIX and the other variables that these helpers read.
set -euo pipefail

support=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
checkout=$(cd "$support/../.." && pwd)
# shellcheck disable=SC2034 # The scripts use it.
hosts=$support/hosts

scratch=$(mktemp -d)
remove_scratch() {
    if [[ -n ${KEEP:-} ]]; then echo "Kept $scratch"; else rm -rf "$scratch"; fi
}
trap remove_scratch EXIT
mkdir "$scratch/my work" "$scratch/tmp" "$scratch/no_vendors"
cd "$scratch/my work"

cmake=${CMAKE_COMMAND:-cmake}
[[ -z ${CLEMBED_PREFIX:-} ]] || export CMAKE_PREFIX_PATH=$CLEMBED_PREFIX PATH=$CLEMBED_PREFIX/bin:$PATH
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=2
export TMPDIR=$scratch/tmp XDG_CACHE_HOME=$scratch/cache POCL_CACHE_DIR=$scratch/cache/pocl
unset CLEMBED_FORCE CLEMBED_LOG CLEMBED_CACHE_DIR CLEMBED_RECORD CMAKE_BUILD_TYPE MAKEFLAGS

# shellcheck source=tests/support/shell/assertions.sh
source "$support/shell/assertions.sh"
# shellcheck source=tests/support/shell/needs.sh
source "$support/shell/needs.sh"
# shellcheck source=tests/support/shell/projects.sh
source "$support/shell/projects.sh"

use_drivers none
