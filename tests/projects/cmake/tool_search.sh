#!/usr/bin/env bash
# The generator finds offline tools where find_program() would, and programs are compiled again only for other tools.
source "$(dirname "$0")/../../support/helpers.sh"

# The ocloc of each prefix only fails, and says which it is.
for prefix in first second; do
    write $prefix/bin/ocloc '#!/bin/sh' "echo $prefix >>'$PWD/called'" 'exit 1'
    chmod +x $prefix/bin/ocloc
done
kernel src/a.cl 1
project src <<<'add_opencl_kernels(k SOURCES a.cl DEVICES intel:tgllp)'

# calls <prefixes> <CMake argument>...: the build after that run of CMake calls the ocloc of those prefixes.
calls() {
    : >called
    succeeds configure "${@:2}"
    build --target k >"$output" 2>&1 || true
    prints "$1" sort -u called
}

PATH=$PWD/second/bin:$PATH succeeds configure
calls second
calls first -DCMAKE_PREFIX_PATH="$PWD/first"
calls second -DCLEMBED_OCLOC="$PWD/second/bin/ocloc"

# A package manager replaces the tool by a file with an old date. CMake does not run.
sed 's/echo second/echo updated/' second/bin/ocloc >update
chmod +x update
touch -d 2001-01-01 update
mv update second/bin/ocloc
build --target k >"$output" 2>&1 || true
succeeds grep -q updated called

succeeds configure -DCLEMBED_OCLOC="$PWD/absent"
succeeds build
says "ocloc is not at $PWD/absent"
PATH=$PWD/unrelated:$PATH succeeds configure
succeeds build
never_says Compiling
succeeds build
says "no work to do"
