#!/usr/bin/env bash
# The lines that the docs show compile, but for the one that they say does not.
source "$(dirname "$0")/../../support/helpers.sh"

need g++
need_tools clang
cp "$checkout/example/typed/particles.cl" k.cl
succeeds typed_headers
cp "$checkout/tests/projects/typed/documented.cpp.in" host.cpp
fails check_syntax g++ c++20 host.cpp
says clembed_argument::dt
sed -i '/Does not compile/d' host.cpp
succeeds check_syntax g++ c++20 host.cpp
