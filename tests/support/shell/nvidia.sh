# shellcheck shell=bash
# helpers.sh, for the tests of NVIDIA's routes. The fault ICD poses as an H200 with driver 580, and gives
# handed_out.ptx as the binary of whatever it compiles.
source "$(dirname "${BASH_SOURCE[0]}")/../helpers.sh"
ptx=$checkout/tests/projects/nvidia/value.ptx

use_faulty_driver
export CLEMBED_FAULT_PRETEND=nvidia CLEMBED_FAULT_HANDS_OUT=$PWD/handed_out.ptx
export CLEMBED_FAULT_CACHES=1
cp "$ptx" handed_out.ptx
echo 'kernel void value(global int* out) { *out = 7; }' >value.cl

# shellcheck disable=SC2034 # The scripts use it.
no_clang=--tool=clang=$PWD/absent

# ptxas <CUDA release>: prints the flag that selects it.
ptxas() {
    local prefix=CLEMBED_TEST_CUDA_$1
    echo "--tool=ptxas=${!prefix}/bin/ptxas"
}

# with_instruction <PTX>: puts it into what the driver hands out.
with_instruction() { sed "s|// A test can.*|$1|" "$ptx" >handed_out.ptx; }

# compile <flag>...: unlike that of projects.sh, it builds value.cl, and has no ptxas unless a flag names one.
compile() {
    clembed compile --namespace k --name value --source value.cl --cpp value.cpp --pack value.clpack \
        --tool=ptxas=none "$@"
}

# capture <pack> <flag>...
capture() {
    compile --devices none && clembed capture value.clpack --tool=ptxas=none -o "$@"
}

# no_cache <command>...: under a driver whose cache cannot be read.
no_cache() { (unset CLEMBED_FAULT_CACHES && "$@"); }

# Links what compile() last made into ./app.
link_app() {
    succeeds clembed collect --namespace k --input value.clpack --cpp sources.cpp
    succeeds clembed declare --namespace k --name value --header k --cpp catalog.cpp
    echo "#include \"$support/probe/probe_main.cpp\"" | cat value.cpp sources.cpp catalog.cpp - >all.cpp
    succeeds "$CXX" -std=c++17 -I. "-I$CLEMBED_PREFIX/include" -DCL_TARGET_OPENCL_VERSION=120 '-DPROBE_HEADER=<k.h>' \
        -DPROBE_CATALOG=k_catalog all.cpp "$PROBE_LIBRARY" "$(find "$CLEMBED_PREFIX" -name libclembed_runtime.a)" \
        -lzstd -lOpenCL -pthread -o app
}

# holds <file> <blobs>: such as "cubin sm_90, PTX all", in their order.
holds() {
    without_drivers succeeds clembed inspect "$1"
    local blobs
    blobs=$(awk '/^k::value +(cubin|PTX) / { sub(/nvidia:/, "", $6); sub(/^"NVIDIA/, "own", $6)
                                                printf "%s%s %s", comma, $2, $6; comma = ", " }' "$output")
    [[ $blobs == "$2" ]] || fail "$1 holds $blobs"
}

# on <capability> <CUDA release> <command>...: as another GPU and driver.
on() {
    CLEMBED_FAULT_CL_DEVICE_COMPUTE_CAPABILITY_MAJOR_NV=$(($1 / 10)) \
        CLEMBED_FAULT_CL_DEVICE_COMPUTE_CAPABILITY_MINOR_NV=$(($1 % 10)) \
        CLEMBED_FAULT_CL_PLATFORM_VERSION="OpenCL 3.0 CUDA $2.1" CLEMBED_FAULT_CL_DRIVER_VERSION=$2 "${@:3}"
}

# Runs ./app. The driver keeps what it is handed as blobs/1, blobs/2 and so on.
# shellcheck disable=SC2120 # Most calls pass no argument.
run_app() {
    local file
    rm -rf blobs && mkdir blobs
    CLEMBED_FAULT_BINARIES=$PWD/blobs succeeds ./app "$@"
    for file in blobs/*.bin; do
        [[ ! -e $file ]] || mv "$file" "blobs/$(basename "${file##*-}" .bin)"
    done
}

# blob_has <number> <pattern>
blob_has() { grep -qaE -- "$2" "blobs/$1" || fail "blob $1 lacks: $2"; }

# builds <command>...: prints how many texts the driver compiled.
builds() {
    rm -f calls && touch calls
    CLEMBED_FAULT_LOG=$PWD/calls succeeds "$@"
    grep -c clCreateProgramWithSource calls || true
}
