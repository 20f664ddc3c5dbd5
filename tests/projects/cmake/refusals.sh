#!/usr/bin/env bash
# A wrong call stops the configure step, with one message that names the remedy.
source "$(dirname "$0")/../../support/helpers.sh"

for file in a b sub/a; do kernel src/$file.cl 1; done
write src/sub/CMakeLists.txt 'add_opencl_kernels(k SOURCES a.cl)'

# accepts <CMake code>
accepts() {
    project src <<<"$1"
    succeeds configure
}

# refuses <CMake code> <text of the message>...
refuses() {
    project src <<<"$1"
    fails configure
    says_once "CMake Error"
    says "${@:2}"
}

# refuses_arguments <arguments after "k SOURCES a.cl"> <text of the message>...
refuses_arguments() {
    refuses "add_opencl_kernels(k SOURCES a.cl $1)" "add_opencl_kernels(k): " "${@:2}"
}

# These pass: macros that only resemble a keyword, and NOSOURCE written as the message advises.
accepts 'add_opencl_kernels(k SOURCES a.cl DEFINITIONS FORK LINE USE_SOURCE NOSOURCE=1 OPTIONS -D NOSOURCE)'

# Targets and generated files with such names, which are declared later.
write src/early/CMakeLists.txt 'add_opencl_kernels(k SOURCES ../a.cl MADE DEPENDS GEN_HEADERS HEADERS LATEST)' \
    'add_custom_target(GEN_HEADERS)' 'add_custom_command(OUTPUT MADE COMMAND true)'
write src/late/CMakeLists.txt 'add_custom_target(LATEST)'
accepts $'add_subdirectory(early)\nadd_custom_target(HEADERS)\nadd_subdirectory(late)'
refuses $'add_subdirectory(early)\nadd_custom_target(HEADERS)' "unknown keyword LATEST"
refuses_arguments 'DEPENDS b.cl NOSOURCE' "Did you mean NO_SOURCE?"

refuses 'add_opencl_kernels(k)' "no SOURCES were given"
refuses 'add_opencl_kernels(k a.cl)' "unknown keyword a.cl" "The keywords are SOURCES, "
refuses 'add_opencl_kernels(k SOURCE a.cl)' "unknown keyword SOURCE. Did you mean SOURCES?"
refuses 'add_opencl_kernels(SOURCES a.cl)' "the target's name comes first"
refuses_arguments 'COLOUR red' "unknown keyword COLOUR"
refuses_arguments 'INCLUDE_DIRS sub' "Did you mean INCLUDE_DIRECTORIES?"
refuses_arguments 'OPTIONS -w REQUIRD' "Did you mean REQUIRED?"
refuses_arguments 'INCLUDE_DIRECTORIES sub no_source' "Did you mean NO_SOURCE?"
refuses_arguments 'REQUIRED ON' "unknown keyword ON"
refuses_arguments 'DEFINITIONS N=4 NOSOURCE' "NOSOURCE looks like a misspelt keyword" "Write NO_SOURCE"
refuses_arguments 'VARIANT small N=4 NO_SOURCES' "Write NO_SOURCE"
refuses_arguments 'DEFINITIONS "A=1\n2"' "holds a line break"
refuses_arguments 'NAMESPACE' "NAMESPACE needs a value"
refuses_arguments 'NAMESPACE "" REQUIRED' "NAMESPACE needs a value"
refuses_arguments 'VARIANT REQUIRED' "VARIANT needs a value"
refuses_arguments 'PROGRAM REQUIRED' "PROGRAM needs a value"
refuses_arguments 'PROGRAM p PROGRAM q' "PROGRAM is given twice"
refuses_arguments 'PROGRAM p LIBRARY l' "PROGRAM and LIBRARY exclude each other"
refuses_arguments 'VARIANT N=4' '"N=4" cannot name a variant'
refuses_arguments 'VARIANT x VARIANT x' "each name once"
refuses_arguments 'TIMEOUT soon' "not a whole number of seconds"
refuses $'set(CLEMBED_TIMEOUT 1m)\nadd_opencl_kernels(k SOURCES a.cl)' '"1m" is not a whole number of seconds'

refuses_arguments 'absent.cl' "$PWD/src/absent.cl does not exist"
refuses_arguments 'sub' "is a folder"
refuses_arguments 'PREBUILT absent.clpack' "absent.clpack does not exist"
refuses_arguments 'PREBUILT k.clpack' "the build writes that file itself"
refuses_arguments '$<CONFIG>.cl' "generator expressions work only in"
refuses_arguments 'BASE sub' "is not below BASE sub"

refuses_arguments 'DEVICES gpus' '"gpus" is not a selector' "clembed devices"
refuses_arguments 'DEVICES nvidia:90' '"nvidia:90" is not a selector'
refuses_arguments 'DEVICES none gpu' "none cannot stand beside others"
refuses_arguments 'FOR -DA=1' '"-DA=1" is not a selector'

refuses_arguments 'sub/a.cl' "$PWD/src/a.cl and $PWD/src/sub/a.cl both give the name k::a" "Use BASE"
refuses_arguments 'NAMESPACE std' "Choose another with NAMESPACE"
refuses_arguments 'HEADER math' "math.h would hide a standard header"
refuses_arguments 'HEADER CL/cl' "would hide a standard header"
refuses_arguments 'HEADER k.hpp' "without an extension"
refuses 'add_opencl_kernels(time SOURCES a.cl)' "time.h would hide a standard header. Choose another name with HEADER"

refuses_arguments 'LINK nothing' "LINK nothing: there is no such target"
first=$'add_opencl_kernels(k SOURCES b.cl)\n'
refuses "${first}add_opencl_kernels(l SOURCES a.cl LINK k)" "that target has no kernel library"
refuses "${first}add_opencl_kernels(l SOURCES a.cl NAMESPACE k)" "the target k has the namespace k already"
refuses "${first}add_opencl_kernels(k SOURCES b.cl)" "both give the name k::b"
refuses "${first}add_opencl_kernels(k SOURCES a.cl NAMESPACE other)" "hold for the whole target"
refuses "${first}add_opencl_kernels(k SOURCES a.cl NO_LINK_OPENCL)" "hold for the whole target"
refuses "${first}add_subdirectory(sub)" "created in another directory"
refuses $'add_library(k INTERFACE)\nadd_opencl_kernels(k SOURCES a.cl)' "a target of this name exists"
