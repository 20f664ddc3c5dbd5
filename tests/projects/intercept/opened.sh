#!/usr/bin/env bash
# Hosts that open OpenCL themselves, and INTERCEPT in a shared library.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

kernel src/five.cl 5
write src/first.cpp '#include <dlfcn.h>' \
    'extern "C" int answer() { return 1 + reinterpret_cast<int (*)()>(dlsym(RTLD_NEXT, "answer"))(); }'
write src/second.cpp 'extern "C" int answer() { return 41; }'
write src/asks.cpp '#include <cstdio>' 'extern "C" int answer();' 'int main() { std::printf("%d\n", answer()); }'
project src <<CMAKE
set(hosts [[$hosts]])
$(cat <<'REST'
find_package(OpenCL REQUIRED)
add_opencl_kernels(k SOURCES five.cl INTERCEPT)
add_opencl_kernels(unlinked SOURCES five.cl INTERCEPT NO_LINK_OPENCL)
add_library(main OBJECT "${hosts}/main.cpp")
foreach(way 0 1 2)
  add_library(values_${way} OBJECT "${hosts}/values.cpp")
  set_target_properties(values_${way} PROPERTIES POSITION_INDEPENDENT_CODE ON)
endforeach()
target_compile_definitions(values_1 PRIVATE OPENED=1)
target_compile_definitions(values_2 PRIVATE OPENED=2)
target_link_libraries(values_2 PRIVATE clembed::runtime_no_link)

function(add_host name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE main ${ARGN})
endfunction()
add_host(unaware values_1)
add_host(one_line values_2 unlinked)
add_host(no_line values_1 unlinked)
add_host(linked_and_opened values_1 k)

add_library(linked SHARED)
target_link_libraries(linked PRIVATE values_0 k)
add_library(opened SHARED)
target_link_libraries(opened PRIVATE values_2 unlinked)
add_library(embedding SHARED)
target_link_libraries(embedding PRIVATE values_0)
target_embed_opencl_kernels(embedding k)
foreach(library linked opened embedding)
  add_host(with_${library} ${library})
endforeach()
add_executable(with_plug_in "${hosts}/main.cpp")
target_compile_definitions(with_plug_in PRIVATE PLUG_IN="$<TARGET_FILE:linked>" SCOPE=RTLD_LOCAL)

add_library(first SHARED first.cpp)
add_library(second SHARED second.cpp)
add_executable(asks asks.cpp)
target_link_libraries(asks PRIVATE -Wl,--no-as-needed first second)
REST
)
CMAKE
configure_and_build

# The CUDA toolkit's loader ignores layers.
run_without_layers() {
    clembed run "${@:2}" env -u OPENCL_LAYERS "build/$1" 5 6
}

run_reaches_them_under_any_loader() {
    prints '5, 6' run_without_layers unaware --pack build/one_line --record app.record
    tally 1 1 2
    local host
    for host in one_line no_line linked_and_opened; do
        prints '5, 6' run_without_layers $host
        never_says 'warning:'
        tally 1 1 0
        prints '5, 6' clembed run build/$host 5 6
        tally 1 1 0
    done
    # RTLD_NEXT still counts from the caller.
    prints 42 clembed run build/asks
}

one_line_is_enough() {
    CLEMBED_FORCE=embedded prints 5 build/one_line 5
    never_says clembed
    succeeds readelf --dynamic build/one_line build/libopened.so
    never_says libOpenCL
    prints 5 build/no_line 5
    says_once 'no address was passed to clembed_intercept_symbol()'
    CLEMBED_FORCE=embedded fails build/no_line 5
}

a_library_serves_its_own_calls() {
    local host
    for host in with_linked with_opened with_embedding with_plug_in; do
        CLEMBED_LOG=1 CLEMBED_FORCE=embedded prints '5, 5' build/$host 5 5
        says ': embedded on '
        never_says 'warning:'
        CLEMBED_FORCE=embedded fails build/$host 6
        prints '5, 6' clembed run build/$host 5 6
        tally 1 1 0
    done
    succeeds nm --dynamic --defined-only build/lib{linked,opened,embedding}.so
    has_no_line ' cl([A-Z]|embed_)'
}

run_reaches_them_under_any_loader
one_line_is_enough
a_library_serves_its_own_calls
