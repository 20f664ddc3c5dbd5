#!/usr/bin/env bash
# INTERCEPT, in executables whose own code never calls OpenCL.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

project src <<'EOF'
find_package(OpenCL REQUIRED)
add_library(library SHARED values.cpp)
target_link_libraries(library PRIVATE OpenCL::OpenCL)
add_executable(plain main.cpp)
target_link_libraries(plain PRIVATE library)

add_opencl_kernels(blas RECORDED app.record INTERCEPT)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE blas library)

add_opencl_kernels(own NAMESPACE my::own SOURCES five.cl)
add_opencl_kernels(own SOURCES six.cl clock.cl INTERCEPT)
add_library(middle STATIC values.cpp)
target_link_libraries(middle PRIVATE OpenCL::OpenCL own)
add_executable(several main.cpp)
target_link_libraries(several PRIVATE middle blas)
target_link_options(several PRIVATE LINKER:--gc-sections)

add_executable(own_calls own_calls.cpp)
target_link_libraries(own_calls PRIVATE own)

add_executable(extended main.cpp)
target_compile_definitions(extended PRIVATE PLUG_IN="$<TARGET_FILE:library>")
target_link_libraries(extended PRIVATE blas)
target_link_options(extended PRIVATE LINKER:--as-needed)

add_opencl_kernels(unasked SOURCES five.cl)
add_probe(unasked)
EOF
cp "$hosts"/*.cpp src
kernel src/five.cl 5
kernel src/six.cl 6 '// include __TIME__'
kernel src/clock.cl 9 '/*' '// */ constant char now[] = __TIME__;'
: >src/app.record

an_intercepting_host_records_itself() {
    configure_and_build
    CLEMBED_RECORD=src/app.record prints '3, 12' build/app 1+2 '3*4'
    succeeds build
}

blobs_reach_libraries_and_plug_ins() {
    for host in app several extended; do
        CLEMBED_FORCE=embedded prints '3, 12' "build/$host" 1+2 '3*4'
        [[ ! -s $output ]] || fail 'it is not silent'
    done
    CLEMBED_FORCE=embedded prints '5, 6, 3' build/several 5 '// include __TIME__|6' 1+2
    CLEMBED_FORCE=embedded fails build/several '/*|// */ constant char now[] = __TIME__;|9'
    says 'through __TIME__ it may read a file or the clock'
    CLEMBED_FORCE=embedded fails build/app 5
    CLEMBED_LOG=1 prints '3, 5' build/app 1+2 5
    says_once ': embedded on '
    says_once ': source on '
}

several_doors_act_as_one() {
    prints 8 clembed run --record other.record build/plain 8
    succeeds clembed capture --recorded other.record -o other.clpack
    for closed in NONE LD_PRELOAD OPENCL_LAYERS; do
        prints '3, 8, 9' clembed run --pack other.clpack env -u $closed build/app 1+2 8 9
        says '2 served, 1 compiled, 0 recorded'
    done
    CLEMBED_PACKS=other.clpack CLEMBED_FORCE=embedded fails build/app 8
}

clembeds_own_calls_pass_the_doors() {
    CLEMBED_FORCE=source prints 'source, source, source' timeout 60 clembed run --record own.record build/own_calls \
        load build link
    says '0 served, 3 compiled'
    prints 1 grep -c made_at_run_time own.record
    fails grep -q 'kernel void value' own.record
    CLEMBED_FORCE=embedded prints 'embedded, source' build/own_calls load link
}

other_hosts_get_none_of_it() {
    succeeds nm --defined-only build/unasked_probe
    never_says clBuildProgram Door
}

another_driver_compiles() {
    use_drivers pocl
    CLEMBED_LOG=1 prints 3 build/app 1+2
    says ': source on '
}

mistakes_are_refused() {
    project src <<<'add_opencl_kernels(k SOURCES five.cl INTERCEPT)
add_library(library STATIC values.cpp)
target_embed_opencl_kernels(library k)'
    fails configure
    says 'INTERCEPT is for executables'
}

an_intercepting_host_records_itself
blobs_reach_libraries_and_plug_ins
several_doors_act_as_one
clembeds_own_calls_pass_the_doors
other_hosts_get_none_of_it
another_driver_compiles
mistakes_are_refused
