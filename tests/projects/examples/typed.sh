#!/usr/bin/env bash
# example/typed, from its blob and from source. Only an edit to a signature may compile its hosts again.
source "$(dirname "$0")/../../support/helpers.sh"

need_tools clang
use_drivers pocl
export CMAKE_GENERATOR=$1
build_example typed
for host in with_c_api with_opencl_hpp; do
    prints 'particles: embedded, The centre is at a height of 94.5.' build/$host
    CLEMBED_FORCE=source prints 'particles: source, The centre is at a height of 94.5.' build/$host
done

sed -i 's/float3 centre = 0;/float3 centre = 0.0f;/' src/particles.cl
succeeds build
says 'Compiling OpenCL program'
never_says with_c_api.c with_opencl_hpp.cpp
succeeds build
never_says 'Declaring the typed kernels'

sed -i 's/float dt/int dt/' src/particles.cl
fails build --target with_c_api
says 'the argument dt of advance must be a cl_int'
