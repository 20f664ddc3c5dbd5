# shellcheck shell=bash
# Where the tests find each OpenCL driver.

cpu_drivers=(pocl rusticl clover oclgrind intel)

# The prefixes of two CUDA releases, each with bin/ptxas and nvvm/libdevice/libdevice.10.bc.
export CLEMBED_TEST_CUDA_12=${CLEMBED_TEST_CUDA_12:-$HOME/.cache/clembed-tests/cuda-12}
export CLEMBED_TEST_CUDA_13=${CLEMBED_TEST_CUDA_13:-$HOME/.cache/clembed-tests/cuda-13}

# skip <what is missing>
skip() {
    if [[ -n ${CI:-} ]]; then
        echo "FAILED: CI must have $1" >&2
        exit 1
    fi
    echo "SKIPPED: this machine lacks $1" >&2
    exit 77
}

# Prints the driver's ICD library, or nothing.
driver_library() {
    local icd='' library=''
    case $1 in
    pocl | rusticl | nvidia) icd=$1 ;;
    clover) icd=mesa ;;
    oclgrind) library=$(compgen -G '/usr/lib/oclgrind/liboclgrind-rt-icd.so' || true) ;;
    intel) library=${CLEMBED_INTEL_PREFIX:-$HOME/.cache/clembed-tests/intel}/lib/intel-ocl-cpu/libintelocl.so ;;
    newest_pocl) library=${CLEMBED_TEST_POCL:-$HOME/.cache/clembed-tests/pocl}/lib/libpocl.so.2 ;;
    intel-gpu:* | rocm:*) library=${GPU_ICD:-} ;;
    */*) library=$1 ;;
    *) echo "unknown driver: $1" >&2 && return 1 ;;
    esac
    if [[ -f /etc/OpenCL/vendors/$icd.icd ]]; then
        cat "/etc/OpenCL/vendors/$icd.icd"
    elif [[ -f $library ]]; then
        echo "$library"
    fi
}

# write_vendors <folder> <driver>[,<driver>...]: fills a folder for OCL_ICD_VENDORS.
write_vendors() {
    local names name library
    IFS=, read -ra names <<<"$2"
    [[ $2 != all ]] || names=("${cpu_drivers[@]}")
    [[ $2 != none ]] || names=()
    mkdir -p "$1"
    for name in "${names[@]}"; do
        library=$(driver_library "$name")
        if [[ -n $library ]]; then
            echo "$library" >"$1/${name##*/}.icd"
            [[ $library != "${GPU_ICD:-}" ]] || echo "$name" >"$1/gpu"
        elif [[ $2 != all ]]; then
            skip "the driver $name"
        fi
    done
}

# driver_environment <vendors folder>: prints the NAME=value lines that make those drivers show their devices.
driver_environment() {
    printf '%s\n' "OCL_ICD_VENDORS=$1" RUSTICL_ENABLE=llvmpipe LP_CL=1
    [[ ! -f $1/gpu ]] || echo "CLEMBED_TEST_GPU=$(<"$1/gpu")"
    # Conda's drivers need the newer libstdc++ beside them, and a C++ program would load the system's first.
    if [[ -f $1/intel.icd ]]; then
        echo "LD_LIBRARY_PATH=$(dirname "$(dirname "$(cat "$1/intel.icd")")")${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
    elif [[ -f $1/newest_pocl.icd ]]; then
        echo "LD_LIBRARY_PATH=$(dirname "$(cat "$1/newest_pocl.icd")")${LD_LIBRARY_PATH:+:$LD_LIBRARY_PATH}"
    fi
}
