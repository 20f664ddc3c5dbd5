#!/usr/bin/env bash
# INTERCEPT and `clembed run` work from the tar.gz and from the deb. parent_settings.sh does INTERCEPT from a git URL,
# since it compiles the runtime anyway.
source "$(dirname "$0")/../../support/helpers.sh"

need dpkg-deb dpkg-shlibdeps file
unset CMAKE_PREFIX_PATH
PATH=${PATH#*:}
use_drivers oclgrind

# is_served <command>...: it gets a blob for the recorded text, and for no other.
is_served() {
    CLEMBED_FORCE=embedded prints 42 "$@" '6*7'
    CLEMBED_FORCE=embedded fails "$@" '6*8'
}

succeeds "$(dirname "$cmake")/cpack" --config "$CLEMBED_BINARY_DIR/CPackConfig.cmake" -B packages
# Not below the working folder, since a path with a space takes another way into LD_PRELOAD.
mkdir "$scratch/archive"
tar -xzf packages/clembed-*.tar.gz -C "$scratch/archive" --strip-components=1
dpkg-deb --extract packages/clembed_*.deb deb

mkdir src
cp "$checkout"/tests/support/hosts/{main,values}.cpp src
succeeds "$CXX" src/{main,values}.cpp -lOpenCL -o plain

write src/CMakeLists.txt 'cmake_minimum_required(VERSION 3.21...4.1)' 'project(host CXX)' \
    'find_package(clembed REQUIRED)' 'add_opencl_kernels(served RECORDED app.record INTERCEPT REQUIRED)' \
    'add_executable(app main.cpp values.cpp)' 'target_link_libraries(app PRIVATE served)'

for prefix in "$scratch/archive" "$PWD/deb/usr"; do
    rm -rf build src/app.record app.clpack
    prints 42 "$prefix/bin/clembed" run --record src/app.record ./plain '6*7'
    succeeds "$prefix/bin/clembed" capture --recorded src/app.record -o app.clpack
    is_served "$prefix/bin/clembed" run --pack app.clpack ./plain
    succeeds "$prefix/bin/clembed" run printenv OPENCL_LAYERS
    never_says "$CLEMBED_BINARY_DIR"

    succeeds configure -DCMAKE_PREFIX_PATH="$prefix"
    succeeds build --verbose
    says "$prefix/bin/clembed" libclembed_intercept.a
    never_says "$CLEMBED_BINARY_DIR"
    is_served build/app
done
