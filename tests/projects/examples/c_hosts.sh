#!/usr/bin/env bash
# example/c, example/dlopen, and a project that enables only C.
source "$(dirname "$0")/../../support/helpers.sh"

use_drivers oclgrind
build_example c -DCMAKE_C_STANDARD=99 -DCMAKE_C_EXTENSIONS=OFF
prints "scale: embedded, 7 * 3 = 21, scale: source, 7 * 5 = 35" build/c_host

sed -i 's/LANGUAGES C CXX/LANGUAGES C/' src/CMakeLists.txt
rm -r build
fails configure
says_once "CMake Error"
says "Add CXX to the LANGUAGES of project()"

# An empty OpenCL_LIBRARY stands for a build machine with no loader to link.
build_example dlopen -DOpenCL_LIBRARY=
succeeds readelf --dynamic build/dlopen_host
never_says OpenCL
succeeds nm --undefined-only build/dlopen_host
never_says ' U cl'
prints "7 * 3 = 21, without OpenCL" build/dlopen_host ./no_such_library.so
prints "7 * 3 = 21, without OpenCL" build/dlopen_host libm.so.6
prints "scale: embedded, 7 * 3 = 21, with OpenCL" build/dlopen_host
use_drivers pocl
prints "scale: source, 7 * 3 = 21, with OpenCL" build/dlopen_host

use_drivers oclgrind
build_example shared_library
CLEMBED_LOG=1 CLEMBED_FORCE=embedded prints '10 110 255' build/application
says ': embedded on '
without_drivers fails build/application
says 'could not use OpenCL'
