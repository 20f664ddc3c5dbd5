#!/usr/bin/env bash
# header_search.sh <generator>: a build notices that the search for a header has a new result, though no file that it
# had read has changed. Any other new file compiles nothing.
source "$(dirname "$0")/../../support/helpers.sh"

export CMAKE_GENERATOR=$1

# old_header <file> <value>: its time is long past, so that no build tool takes it for new.
old_header() {
    write "$1" "#define N $2"
    touch -d 2001-01-01 "$1"
}

# gives <value>
gives() {
    succeeds build
    prints "a embedded $1" build/k_probe
}

kernel src/kernels/a.cl N '#include "n.h"' '#if __has_include(<more.h>)' '#undef N' '#include <more.h>' '#endif'
for version in 1 2; do old_header sdk/v$version/include/n.h $version; done
ln -s v1 sdk/current
project src <<'CMAKE'
add_opencl_kernels(k SOURCES kernels/a.cl
                   INCLUDE_DIRECTORIES "${CMAKE_BINARY_DIR}" later/include ../sdk/current/include)
add_probe(k)
CMAKE
use_drivers oclgrind
succeeds configure
gives 1

touch src/kernels/unrelated.h build/unrelated.h sdk/unrelated
succeeds build
never_says Compiling Building

# A link above an include directory is moved.
ln -sfn v2 sdk/current
gives 2
# An include directory is created.
old_header src/later/include/n.h 3
gives 3
# A link in the build folder hides that header, and is then moved.
ln -s ../sdk/v1/include/n.h build/n.h
gives 1
ln -sf ../sdk/current/include/n.h build/n.h
gives 2
# The link sdk/current, which is a part of that link's target, is moved too.
ln -sfn v1 sdk/current
gives 1
# A header beside the kernel hides all others.
old_header src/kernels/n.h 4
gives 4
# A header that an #include <...> did not find before is created.
old_header src/later/include/more.h 5
gives 5
