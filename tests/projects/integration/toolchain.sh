#!/usr/bin/env bash
# toolchain.sh <cmake> <generator> <C++ compiler>: the package works with other tools than the tests' own.
source "$(dirname "$0")/../../support/helpers.sh"

# <cmake> is `own`, or the variable that holds its path.
if [[ $1 != own ]]; then
    cmake=${!1:-}
    [[ -x $cmake ]] || skip "the CMake that $1 should name"
fi
export CMAKE_GENERATOR=$2 CXX=$3
need "$CXX"

kernel src/config.cl 'CONFIG * 10 + digit()' '#include "digit.h"'
write src/digit.h 'int digit(void);'
write src/digit.cl '#include "value.h"' 'int digit(void) { return VALUE; }'
write src/value.h '#define VALUE 3'
write src/names.cpp '#include <k.hpp>' 'const clembed::Bundle* first() { return &k::config; }'
project src <<'CMAKE'
add_compile_options(-Wall -Wextra -Wpedantic -Werror)
add_opencl_kernels(digits LIBRARY digit SOURCES digit.cl)
add_opencl_kernels(k SOURCES config.cl LINK digits DEFINITIONS CONFIG=$<IF:$<CONFIG:Debug>,1,2> REQUIRED)
add_probe(k)
target_sources(k_probe PRIVATE names.cpp)
set_target_properties(k_probe PROPERTIES RUNTIME_OUTPUT_DIRECTORY $<CONFIG>)
CMAKE

use_drivers oclgrind
succeeds configure -DCMAKE_BUILD_TYPE=Debug
never_says "CMake Warning (dev)" Deprecat
succeeds build --config Debug
prints "config embedded 13" build/Debug/k_probe

if [[ $CMAKE_GENERATOR == *Multi* ]]; then
    succeeds build --config Release
    prints "config embedded 23" build/Release/k_probe
fi
succeeds build --config Debug
never_says Building Linking

write src/value.h '#define VALUE 4'
succeeds build --config Debug
prints "config embedded 14" build/Debug/k_probe
