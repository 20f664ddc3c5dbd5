# shellcheck shell=bash disable=SC2034 # The scripts use the variables.
# What the scripts of this folder source in place of helpers.sh. Their first argument is the driver: intel_22, which is
# Debian 12's, or intel_current or rocm, for which the script starts again in Debian's testing suite.

here=$(cd "$(dirname "${BASH_SOURCE[0]}")" && pwd)
if [[ $1 != intel_22 && -z ${IN_DEBIAN_TESTING:-} ]]; then
    IN_DEBIAN_TESTING=1 exec "$here/../../support/in_debian_testing" "$0" "$@"
fi
# shellcheck source=tests/support/helpers.sh
source "$here/../../support/helpers.sh"

driver=$1
host_objects=$2

# `gpus` are all that start and that an offline compiler can serve, and `some_gpus` one of each kind.
case $driver in
intel_22)
    vendor=intel
    gpus=(intel-gpu:{tgllp,rkl,adls,adlp,dg1})
    some_gpus=(intel-gpu:{skl,tgllp,dg2,pvc})
    ;;
intel_current)
    vendor=intel
    gpus=(intel-gpu:{tgllp,rkl,adls,adlp,adln,dg1,dg2,pvc,mtl,arl,bmg,lnl,ptl,wcl,nvls,nvlp,cri})
    some_gpus=(intel-gpu:{tgllp,dg2,pvc,mtl,arl,bmg,ptl,nvlp,cri})
    ;;
rocm)
    vendor=amd
    # The driver lists its devices when it is asked for one that it lacks. Its compiler has dropped gfx940 and gfx941.
    use_drivers rocm:none
    mapfile -t gpus < <(clembed devices 2>&1 | tr ' ' '\n' | grep -xE 'gfx[0-9a-f]+' | sed '/gfx94[01]/d; s/^/rocm:/')
    ((${#gpus[@]} >= 29)) || fail "ROCm lists only ${gpus[*]}"
    gpus+=(rocm:gfx90a:sramecc+:xnack- rocm:gfx1010:xnack+)
    some_gpus=(rocm:{gfx900,gfx942:sramecc+:xnack-,gfx1030,gfx1201})
    use_drivers none
    ;;
*) fail "there is no driver $driver" ;;
esac
need_compilers $vendor

# host_project <further CMake commands>: the project src, with a copy of kernels/, and the executable `host` that links
# the kernel target k.
host_project() {
    project src <<CMAKE
$1
add_executable(host "$host_objects")
set_target_properties(host PROPERTIES LINKER_LANGUAGE CXX)
target_link_libraries(host PRIVATE k)
CMAKE
    cp "$here"/kernels/* src
}
