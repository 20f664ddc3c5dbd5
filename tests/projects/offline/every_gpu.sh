#!/usr/bin/env bash
# `all` and the selectors of whole families: which GPUs they stand for, what they say, and `inspect --summary`.
source "$(dirname "$0")/../../support/helpers.sh"
need jq
need_compilers nvidia amd intel
cuda=--tool-folder=$CLEMBED_TEST_CUDA_12/bin

all_has_three_vendors() {
    kernel src/one.cl 1
    kernel src/doubles.cl '(int)(double)out[1]' '#pragma OPENCL EXTENSION cl_khr_fp64 : enable'
    project src <<<'add_opencl_kernels(k SOURCES one.cl doubles.cl DEVICES all REQUIRED)'
    configure_and_build -DCMAKE_PROGRAM_PATH="$CLEMBED_TEST_CUDA_12/bin"
    says_once 'note: doubles.cl gets no blob for intel:tgllp, rkl, '
    never_says warning

    succeeds clembed inspect --summary build/libk.a
    for gpu in nvidia:sm_50 nvidia:sm_121 nvidia:all amd:gfx900 amd:gfx90a amd:gfx1030 intel:pvc; do
        has_line "^$gpu .* 2 of 2 +[0-9]+$"
    done
    has_line '^intel:dg2-g10 +Intel zebin +1 of 2 '
    has_no_line 'gfx8|intel:skl'
    has_line '^  k::doubles on intel:adl-n, .*, tgllp: the device lacks doubles$'
    clembed inspect --json build/libk.a >k.json
    prints 'the device lacks doubles' jq -r '[.programs[].gaps[].cause] | unique[]' k.json
}

other_vendors_take_a_line_each() {
    write main.cpp '#include <k.hpp>' 'const clembed::Bundle* volatile used = &k::one;' 'int main() {}'
    project src <<CMAKE
add_opencl_kernels(k SOURCES one.cl doubles.cl DEVICES all REQUIRED)
add_probe(k)
add_executable(uses_one "$PWD/main.cpp")
target_link_libraries(uses_one PRIVATE k)
CMAKE
    succeeds cmake --build build
    use_drivers oclgrind
    CLEMBED_LOG=1 succeeds build/k_probe
    says 'blobs for "NVIDIA CUDA": the platform name here is "Oclgrind"'
    never_says sm_50 gfx900
    succeeds clembed inspect --summary build/uses_one
    has_line '^  k::doubles on .*: the file has none of its blobs'
    has_line ' on "Oclgrind Simulator".*: no blob was made for it$'
}

# REQUIRED lets that pass only for a GPU that was not named, and only if others of its vendor get a blob.
a_gpu_that_lacks_a_feature() {
    cp src/doubles.cl k.cl
    fails compile --devices intel:all --devices intel:dg1 --required
    has_line '^clembed: k.cl gets no blob for intel:dg1: .*Remove REQUIRED'
    kernel k.cl 'intel_sub_group_shuffle(*out, 1)'
    fails compile --devices amd:all --required
    says_once 'gets no blob for'
    says 'no blob for amd:all: '
}

# A pack passes its notes on to the build that embeds it.
capture_takes_the_same_selectors() {
    cp src/doubles.cl k.cl
    succeeds compile --devices none
    succeeds clembed capture k.clpack --devices intel:all --required -o intel.clpack
    says_once 'gets no blob for'
    succeeds compile --devices none --prebuilt intel.clpack --required
    succeeds "$CXX" -c -I"$CLEMBED_PREFIX/include" k.cpp
    succeeds clembed inspect --summary k.o
    has_line '^intel:pvc .* 1 of 1 '
    has_line '^  n::k on intel:.*: the device lacks doubles$'
}

missing_tools_cost_one_warning_for_each_vendor() {
    project src <<<'add_opencl_kernels(k SOURCES one.cl doubles.cl DEVICES all)'
    rm -rf build
    configure_and_build -DCLEMBED_{PTXAS,LD_LLD,OCLOC}="$PWD/absent"
    for vendor in nvidia amd intel; do says_once "gets no blob for $vendor:all: the tool"; done
    succeeds clembed inspect --summary build/libk.a
    has_line '^  k::doubles, k::one on intel:all: the build machine lacked ocloc$'
    never_says absent

    PATH=$CLEMBED_PREFIX/bin fails compile --devices all --required
    has_line 'nvidia:all: the tools (ptxas, )?clang, llvm-link are missing. Install '
    has_line 'amd:all: the tools clang, llvm-link, ld.lld.* are missing. Install .* lld'
}

# The blobs are equal to those of a build for each GPU alone.
the_front_end_runs_once_for_a_generation() {
    kernel k.cl 'sin((float)out[1]) * get_global_id(0)'
    write noting '#!/bin/sh' "\"${tools[ld.lld]}\" \"\$@\" && cksum <module.hsaco >>\"\$CODES\"" && chmod +x noting
    write clang '#!/bin/sh' "echo \"\$*\" >>'$PWD/calls'" "exec '${tools[clang]}' \"\$@\"" && chmod +x clang
    local flags=(--tool=ld.lld="$PWD/noting" --tool=llvm-link="${tools[llvm-link]}" --required)
    CODES=$PWD/shared succeeds compile --devices=amd:gfx{900,906,90a,1010,1030} --tool=clang="$PWD/clang" "${flags[@]}"
    prints 2 grep -c input.cl calls
    for gpu in gfx{900,906,90a,1010,1030}; do CODES=$PWD/alone succeeds compile --devices "amd:$gpu" "${flags[@]}"; done
    succeeds diff <(sort shared) <(sort alone)
}

a_generic_target_is_refused() {
    fails compile --devices amd:gfx10-3-generic
    says '"amd:gfx10-3-generic" is not a selector: no GPU reports a generic target'
    fails compile --devices none --for amd:gfx11-generic --for-option=-DX
    says 'generic target'
}

# Cubins and zebins fit only the operating system that they were made on.
another_system_gets_only_blobs_that_can_fit() {
    kernel k.cl 1
    succeeds compile --devices none
    succeeds clembed capture k.clpack --devices nvidia:sm_90 --devices intel:dg1 "$cuda" -o linux.clpack
    project src <<CMAKE
set(CMAKE_SYSTEM_NAME Windows)
set(WIN32 ON)
add_opencl_kernels(k SOURCES "$PWD/k.cl" DEVICES nvidia:sm_90 amd:gfx1030 intel:tgllp PREBUILT "$PWD/linux.clpack")
CMAKE
    rm -rf build
    configure_and_build -DCMAKE_PROGRAM_PATH="$CLEMBED_TEST_CUDA_12/bin"
    says 'it gets PTX only: a cubin made on linux does not fit windows' \
        'no blob for intel:tgllp: a zebin made on linux does not fit windows' \
        'linux.clpack has cubins made on linux and Intel zebins made on linux'
    clembed inspect --json build/libk.a >k.json
    prints 'AMD code object, PTX' jq -r '[.programs[].blobs[].format] | unique[]' k.json
}

all_has_three_vendors
other_vendors_take_a_line_each
a_gpu_that_lacks_a_feature
capture_takes_the_same_selectors
missing_tools_cost_one_warning_for_each_vendor
the_front_end_runs_once_for_a_generation
a_generic_target_is_refused
another_system_gets_only_blobs_that_can_fit
