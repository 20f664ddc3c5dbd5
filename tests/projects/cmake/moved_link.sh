#!/usr/bin/env bash
# moved_link.sh: a header is reached by its own path and through a link. Moving the link rebuilds the program.
source "$(dirname "$0")/../../support/helpers.sh"

write src/v1/o.h '#pragma once' '#define N 1'
write src/v2/o.h '#pragma once' '#define N 2'
ln -s v1/o.h src/o.h
kernel src/one.cl N '#ifdef PINNED' '#include "v1/o.h"' '#else' '#include "o.h"' '#endif'
project src <<'CMAKE'
add_opencl_kernels(k SOURCES one.cl)
add_probe(k)
CMAKE

use_drivers oclgrind
configure_and_build
prints "one embedded 1" build/k_probe

ln -sf v2/o.h src/o.h
succeeds build
prints "one embedded 2" build/k_probe

# The build folder may lie in the source folder. A link in the build folder must not compile it at every build.
kernel src/two.cl N '#include <linked/o.h>'
project src <<'CMAKE'
file(CREATE_LINK "${CMAKE_SOURCE_DIR}/v1" "${CMAKE_BINARY_DIR}/linked" SYMBOLIC)
add_opencl_kernels(k SOURCES one.cl two.cl INCLUDE_DIRECTORIES "${CMAKE_BINARY_DIR}")
add_probe(k)
CMAKE
succeeds configure -B src/build
succeeds "$cmake" --build src/build
succeeds "$cmake" --build src/build
never_says Compiling Building
ln -sf v1/o.h src/o.h
succeeds "$cmake" --build src/build
prints "one embedded 1, two embedded 1" src/build/k_probe

# A header that was missing is embedded once it is there.
kernel src/two.cl 1 '#ifdef EXTRA' '#include "more/extra.h"' '#endif'
mkdir src/more
succeeds "$cmake" --build src/build
succeeds "$cmake" --build src/build
never_says Compiling Building
write src/more/extra.h '#define ADDED'
succeeds "$cmake" --build src/build
succeeds grep -r --include=two.d more/extra.h src/build/k.clembed
