#!/usr/bin/env bash
# A recorded clCompileProgram is put off, and its clLinkProgram is served whole.
#
#   links.sh <driver>
source "$(dirname "$0")/../../support/helpers.sh"
driver=$1
use_drivers "$driver"

succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o host
export LINK_OPTIONS='' HEADER='#define GIVEN 1' BUILD_OPTIONS='-I headers -DN=100'
text='#include "given.h"|#include "file.h"|GIVEN + FILED + N'
write headers/file.h '#define FILED 10'

prints '111, 2' clembed run --record app.record ./host "$text" 2
tally 0 2 2
succeeds clembed inspect app.record
has_line '^link of text [0-9a-f]{8}, line [0-9]+ +value .*-DN=100$'
succeeds clembed capture --required --recorded app.record -o app.clpack
CLEMBED_FORCE=embedded prints '111, 2' clembed run --pack app.clpack ./host "$text" 2
tally 2 0 0

HEADER='#define GIVEN 2' prints 112 clembed run --pack app.clpack ./host "$text"
tally 0 1 0
HEADER='#define GIVEN 2' CLEMBED_FORCE=embedded fails clembed run --pack app.clpack ./host "$text"
says 'forbids compiling'

# Intel's driver would take this header program in place of the file.
HEADER_NAME=headers/file.h HEADER='#define FILED 20' succeeds clembed run --record hidden.record ./host '#include "file.h"|FILED'
says 'not recorded: drivers differ on whether the header program headers/file.h hides a file'

# Another link makes the compile after all, from the files as they were at its time.
other_link=-cl-denorms-are-zero
[[ $driver != pocl ]] || other_link=-w # It refuses the options of the specification.
LINK_OPTIONS=$other_link BEFORE_LINK='rm headers/file.h' prints 111 clembed run --pack app.clpack ./host "$text"
says '1 not served: no blob was made of that link'
tally 0 1 0
write headers/file.h '#define FILED 10'
LINK_OPTIONS=$other_link CLEMBED_FORCE=embedded fails clembed run --pack app.clpack ./host "$text"
says 'forbids compiling'

# PoCL has a cache of its own.
if [[ $driver != pocl ]]; then
    prints 111 clembed run --cache cache ./host "$text"
    prints 111 clembed run --cache cache ./host "$text"
    tally 1 0 0
    HEADER='#define GIVEN 3' prints 113 clembed run --cache cache ./host "$text"
    tally 0 1 0
fi

if [[ $driver == intel ]]; then
    need_compilers spirv
    succeeds clembed capture --required --devices spirv --recorded app.record -o spirv.clpack
    prints 111 clembed run --pack spirv.clpack ./host "$text"
    tally 1 0 0
elif [[ $driver == oclgrind ]]; then
    project src <<CMAKE
add_opencl_kernels(k RECORDED ../app.record DEVICES none PREBUILT ../app.clpack INTERCEPT REQUIRED)
add_executable(host "$hosts/main.cpp" "$hosts/values.cpp")
target_link_libraries(host PRIVATE k)
CMAKE
    configure_and_build
    CLEMBED_FORCE=embedded prints '111, 2' build/host "$text" 2
    succeeds clembed capture --required build/host -o again.clpack
    CLEMBED_FORCE=embedded prints 111 clembed run --pack again.clpack ./host "$text"
fi
