# shellcheck shell=bash
# What the tests need, and where it comes from.

# shellcheck source=.ci/packages.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../.ci/packages.sh"

required_packages=(g++ clang libclang-rt-dev cmake ninja-build make git python3 zstd jq file dpkg-dev locales mount
    opencl-headers ocl-icd-opencl-dev pocl-opencl-icd libzstd-dev libxxhash-dev nlohmann-json3-dev pkg-config
    libboost-dev libboost-program-options-dev libboost-test-dev libboost-filesystem-dev libfmt-dev)

# Not every release has all of these. A test that lacks one is skipped, and says so.
optional_packages=(meson mesa-opencl-icd oclgrind opencl-clhpp-headers libclblast-dev libclfft-dev
    clang-15 lld-15 llvm-15 llvm-spirv-15 spirv-tools rocm-device-libs intel-opencl-icd
    g++-mingw-w64-x86-64-posix mingw-w64-tools wine wine64)

conda_root=$HOME/.cache/clembed-tests

# from_conda_forge <folder> <a file that the packages have> <package>...
from_conda_forge() {
    [[ ! -e $conda_root/$1/$2 ]] || return 0
    if command -v micromamba >/dev/null; then
        echo "Installing $3 from conda-forge into $conda_root/$1"
        micromamba create --yes --quiet --prefix "$conda_root/$1" --channel conda-forge "${@:3}" >/dev/null && return 0
    fi
    echo "Going on without $3, which micromamba would install from conda-forge." >&2
}

install_from_debian() {
    install_packages "${required_packages[@]}"

    local package available=()
    for package in "${optional_packages[@]}"; do
        if [[ -n ${CI:-} ]] || grep -q '^Version:' <(apt-cache show "$package" 2>/dev/null); then
            available+=("$package")
        fi
    done
    install_packages "${available[@]}" || [[ -z ${CI:-} ]]
}

install_from_conda_forge() {
    [[ -n ${CLEMBED_INTEL_PREFIX:-} ]] || from_conda_forge intel lib/intel-ocl-cpu/libintelocl.so intel-opencl-rt
    [[ -n ${CLEMBED_OLDEST_CMAKE:-} ]] || from_conda_forge oldest-cmake bin/cmake cmake=3.21
    [[ -n ${CLEMBED_NEWEST_CMAKE:-} ]] || from_conda_forge newest-cmake bin/cmake 'cmake>=4'
    [[ -n ${CLEMBED_TEST_CUDA_12:-} ]] || from_conda_forge cuda-12 bin/ptxas cuda-nvcc-tools=12.9
    [[ -n ${CLEMBED_TEST_CUDA_13:-} ]] || from_conda_forge cuda-13 bin/ptxas cuda-nvcc-tools=13.0
    [[ -n ${CLEMBED_TEST_POCL:-} ]] || from_conda_forge pocl lib/libpocl.so.2 pocl-cpu
    [[ -n ${CLEMBED_TEST_LLVM:-} ]] ||
        from_conda_forge llvm bin/clang-19 clang-19 llvm-tools-19 llvm-spirv-19 lld=19 rocm-device-libs=6.4
}

install_requirements() {
    install_from_conda_forge &
    local conda_forge=$!
    install_from_debian
    wait "$conda_forge"

    export CLEMBED_TEST_CUDA_12=${CLEMBED_TEST_CUDA_12:-$conda_root/cuda-12}
    export CLEMBED_TEST_CUDA_13=${CLEMBED_TEST_CUDA_13:-$conda_root/cuda-13}
    export CLEMBED_TEST_LLVM=${CLEMBED_TEST_LLVM:-$conda_root/llvm}
    export CLEMBED_OLDEST_CMAKE=${CLEMBED_OLDEST_CMAKE:-$conda_root/oldest-cmake/bin/cmake}
    export CLEMBED_NEWEST_CMAKE=${CLEMBED_NEWEST_CMAKE:-$conda_root/newest-cmake/bin/cmake}
}
