#!/usr/bin/env bash
# A recording notes the work-group sizes of launches, so that on PoCL a first launch from the blob compiles nothing.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers pocl

kernel src/k.cl 1
write src/address.cpp 'extern "C" void clEnqueueNDRangeKernel();' 'void* address() { return (void*)clEnqueueNDRangeKernel; }'
project src <<CMAKE
add_opencl_kernels(k SOURCES k.cl DEVICES none INTERCEPT)
add_executable(host "$hosts/main.cpp" "$hosts/values.cpp")
target_link_libraries(host PRIVATE k)
target_link_options(host PRIVATE LINKER:-z,now,-z,relro)
add_library(library SHARED "$hosts/values.cpp")
target_link_libraries(library PRIVATE k)
# Its own stub becomes the address of that function in the whole process.
add_executable(fixed_address "$hosts/main.cpp" address.cpp)
target_compile_options(fixed_address PRIVATE -fno-pie)
target_link_libraries(fixed_address PRIVATE library OpenCL -no-pie)
CMAKE
configure_and_build
succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o linked
succeeds "$CXX" "$hosts"/{main,values}.cpp -DOPENED -ldl -o opened

size='get_local_size(0)'
GROUP=2 CLEMBED_RECORD=app.record prints 2 build/host "$size"
GROUP=4 prints 4 clembed run --record app.record env -u OPENCL_LAYERS ./opened "$size"
GROUP=0 succeeds clembed run --record app.record ./linked "$size"
GROUP=2 prints 2 clembed run --record app.record env -u OPENCL_LAYERS ./linked "$size"
prints 'local:2x1x1, local:4x1x1, global:8x1x1' grep -oE '(local|global):[0-9x]+' app.record
GROUP=2 CLEMBED_RECORD=library.record prints 2 build/fixed_address "$size"
succeeds grep local:2x1x1 library.record
succeeds clembed capture --required --recorded app.record -o app.clpack

# launch_with <work-group size>: with an empty cache, and PoCL's own report of each compile.
launch_with() {
    GROUP=$1 POCL_CACHE_DIR=$(mktemp -dp "$scratch") POCL_DEBUG=llvm CLEMBED_FORCE=embedded \
        succeeds clembed run --pack app.clpack ./linked "$size"
}
for group in 2 4 0; do
    launch_with $group
    never_says llvm_codegen
done
launch_with 1
says llvm_codegen

# Without a recording, a launch does not pass through clembed.
write where.cpp '#include <cstdio>' '#include <dlfcn.h>' 'int main() { Dl_info place;' \
    'dladdr(dlsym(dlopen("libOpenCL.so.1", RTLD_NOW), "clEnqueueNDRangeKernel"), &place); std::puts(place.dli_fname); }'
succeeds "$CXX" where.cpp -ldl -o where
succeeds clembed run --pack app.clpack ./where
says libOpenCL
succeeds clembed run --record app.record ./where
says libclembed_run
