#!/usr/bin/env bash
# A kernel target works from shared and static libraries, with --gc-sections and LTO.
source "$(dirname "$0")/../../support/helpers.sh"

# Both shared libraries call their kernels k::same, so one visible symbol would mix them up.
for side in left right; do
    write src/$side/library.cpp '#include <k.h>' '#include "probe.hpp"' \
        "int $side() { return probe(k_catalog, 0, nullptr); }"
    project src/$side <<CMAKE
add_opencl_kernels(k SOURCES same.cl)
add_library($side SHARED library.cpp)
link_probe($side k)
CMAKE
done
kernel src/left/same.cl 1
kernel src/right/same.cl 2

use_drivers oclgrind
for side in left right; do
    succeeds configure -S src/$side -B $side
    succeeds "$cmake" --build $side
    succeeds nm --dynamic --defined-only --demangle $side/lib$side.so
    says "$side()"
    never_says k_catalog k_same k:: clembed_load 'clembed::load' 'clembed::detail' ZSTD XXH
done

kernel src/used.cl 3
write src/middle.cpp '#include <k.h>' '#include "probe.hpp"' 'int middle() { return probe(k_catalog, 0, nullptr); }'
write src/main.cpp 'int left(), right(), middle();' 'int main() { return left() + right() + middle(); }'
project src <<CMAKE
set(CMAKE_INTERPROCEDURAL_OPTIMIZATION ON)
add_compile_options(-O1 -ffunction-sections -fdata-sections)
add_link_options(LINKER:--gc-sections)
add_opencl_kernels(k SOURCES used.cl)
add_library(middle STATIC middle.cpp)
link_probe(middle k)
add_executable(app main.cpp)
target_link_libraries(app PRIVATE middle "$PWD/left/libleft.so" "$PWD/right/libright.so")
CMAKE
configure_and_build
succeeds build/app
says "same embedded 1" "same embedded 2" "used embedded 3"
succeeds clembed inspect build/app
says used
