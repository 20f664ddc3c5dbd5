#!/usr/bin/env bash
# Processes in which some OpenCL calls could bypass clembed. Each is served and right, or compiles and says why.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

kernel src/five.cl 5
write src/none.map '{ local: *; };'
write src/some.map '{ global: clBuildProgram; clCreateProgramWithSource; local: *; };'
write src/named.map 'APP_1 { global: *; };'
write src/all.map '{ global: cl[A-Z]*; local: *; };'
write src/hidden.h '#pragma GCC visibility push(hidden)' '#include <CL/cl.h>' '#pragma GCC visibility pop'
write src/hides.cpp '#include "hidden.h"' 'auto* volatile hides = &clCreateKernel;'
project src <<CMAKE
set(hosts [[$hosts]])
$(cat <<'REST'
find_package(OpenCL REQUIRED)
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
add_opencl_kernels(k SOURCES five.cl INTERCEPT)
add_library(maker SHARED "${hosts}/kernel_maker.cpp")
add_library(values SHARED "${hosts}/values.cpp")
add_library(builder OBJECT "${hosts}/builder.cpp")
foreach(library maker values builder)
  target_link_libraries(${library} PRIVATE OpenCL::OpenCL)
endforeach()

function(add_host name)
  add_executable(${name})
  target_link_libraries(${name} PRIVATE builder k maker)
  target_link_options(${name} PRIVATE ${ARGN})
endfunction()
add_host(excluded LINKER:--exclude-libs,ALL)
foreach(map none some named all)
  add_host(${map}_map "LINKER:--version-script=${CMAKE_SOURCE_DIR}/${map}.map")
endforeach()
add_host(hidden)
target_sources(hidden PRIVATE hides.cpp)

add_executable(embedding)
target_link_libraries(embedding PRIVATE builder maker)
target_link_options(embedding PRIVATE LINKER:--exclude-libs,ALL)
target_embed_opencl_kernels(embedding k)

foreach(scope LOCAL DEEPBIND)
  add_executable(${scope} "${hosts}/builder.cpp")
  target_compile_definitions(${scope} PRIVATE PLUG_IN="$<TARGET_FILE:maker>" SCOPE=RTLD_NOW|RTLD_${scope})
  target_link_libraries(${scope} PRIVATE k)
endforeach()

add_executable(library_builds "${hosts}/main.cpp")
target_link_libraries(library_builds PRIVATE k values)
target_link_options(library_builds PRIVATE "LINKER:--version-script=${CMAKE_SOURCE_DIR}/none.map")
add_executable(opens "${hosts}/main.cpp" "${hosts}/values.cpp")
target_compile_definitions(opens PRIVATE OPENED)
target_link_libraries(opens PRIVATE k)
REST
)
CMAKE
configure_and_build

for host in excluded embedding all_map LOCAL; do
    CLEMBED_FORCE=embedded prints 0 build/$host
    never_says clembed
done

# is_shut <host> <reason>
is_shut() {
    CLEMBED_LOG=1 prints 0 "build/$1"
    says_once 'warning: programs are compiled, since some OpenCL calls do not pass clembed'
    says "$2"
    never_says ': embedded on '
    CLEMBED_FORCE=embedded fails "build/$1"
    # The loader's layer sees every call.
    CLEMBED_FORCE=embedded prints 0 clembed run "build/$1"
    never_says warning
    tally 1 0 0
}
for host in none_map some_map named_map hidden; do is_shut $host "shared libraries do not get the INTERCEPT target's"; done
is_shut DEEPBIND 'libmaker.so takes clCreateKernel straight from the OpenCL loader'

# No OpenCL call of these two hosts passes through clembed, so it can warn only when the process exits.
for host in library_builds opens; do
    prints 5 build/$host 5
    says_once 'do not pass clembed'
    CLEMBED_FORCE=embedded fails build/$host 5
    CLEMBED_INTERCEPT=0 prints 5 build/$host 5
    never_says clembed
done

# Without a driver the host compiles nothing, so there is nothing to warn of.
CLEMBED_FORCE=embedded without_drivers succeeds build/opens
never_says clembed
