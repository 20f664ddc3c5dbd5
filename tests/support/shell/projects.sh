# shellcheck shell=bash disable=SC2154 # helpers.sh sets the variables.
# Writes and builds a user's files. A part of helpers.sh.

# write <file> <line>...
write() {
    mkdir -p "$(dirname "$1")"
    printf '%s\n' "${@:2}" >"$1"
}

# kernel <file> <expression> [<line before the kernel>...]: writes a program that computes the expression.
# The executable of add_probe() prints its value: see probe/probe.hpp.
kernel() {
    write "$1" "${@:3}" "kernel void value(global int* out) { *out = $2; }"
}

# compile <flag>...: builds k.cl without CMake. The blobs are in k.cpp.
compile() {
    clembed compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack "$@"
}

# project <folder>: writes a CMakeLists.txt that finds clembed, and goes on with standard input.
project() {
    write "$1/CMakeLists.txt" 'cmake_minimum_required(VERSION 3.21...4.1)' 'project(consumer CXX)' \
        'find_package(clembed REQUIRED)' "include(\"$support/probe/probe.cmake\")" "$(cat)"
}

# These two work on the folders src and build, unless their arguments name others.
configure() {
    "$cmake" -S src -B build -Werror=dev -Werror=deprecated "$@"
}

build() {
    "$cmake" --build build "$@"
}

configure_and_build() {
    succeeds configure "$@"
    succeeds build
}

# build_example <name> [<CMake argument>...]: from a copy, as a user would, and with no warning.
build_example() {
    rm -rf src build
    cp -r "$checkout/example/$1" src
    local warnings='-Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror'
    CFLAGS="${CFLAGS:-} $warnings" CXXFLAGS="${CXXFLAGS:-} $warnings" configure_and_build "${@:2}"
}

# typed_headers <flag of compile>...: writes n.h, n.hpp, n_typed.h and n_typed.hpp for k.cl, without CMake.
typed_headers() {
    compile --devices none --typed "$@" &&
        clembed declare --namespace n --name k --header n --cpp catalog.cpp &&
        clembed typed --namespace n --input k.clpack --header n
}

# check_syntax <compiler> <standard> <file> [<flag>...]: of a host that includes those headers. A warning is an error.
check_syntax() {
    "$1" "-std=$2" -fsyntax-only -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Werror -DCL_TARGET_OPENCL_VERSION=300 \
        -I. "-I$CLEMBED_PREFIX/include" "${@:3}"
}
