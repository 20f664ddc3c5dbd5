#!/usr/bin/env bash
# Texts with includes are recorded and served wherever their files lie, and never give a stale blob.
#
#   includes.sh <driver>
source "$(dirname "$0")/../../support/helpers.sh"
driver=$1
use_drivers "$driver"

succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o "$scratch/host"
host=$scratch/host
# Some drivers split their options at every space.
files=$scratch/files
text='#include "outer.h"|OUTER'
write "$files/one/outer.h" '#include "inner/all.h"' '#define OUTER (VALUE + 1)' '#if 0' '#include "unread.h"' '#endif'
write "$files/one/inner/all.h" '#include "value.h"'
write "$files/one/unread.h" '// a secret'
write "$files/one/inner/value.h" '#define VALUE 10' '#ifdef NEVER' '#include <absent.h>' '#endif'
write "$files/one/unrelated.h" 'a secret'

# record_and_capture <name> <value> <text>
record_and_capture() {
    prints "$2" clembed run --record "$1.record" "$host" "$3"
    tally 0 1 1
    succeeds clembed capture --required --recorded "$1.record" -o "$1.clpack"
}

# gives <value> <served> <compiled> <pack> <text>: the value must also be the driver's own.
gives() {
    prints "$1" "$host" "$5"
    CLEMBED_LOG=1 prints "$1" clembed run --pack "$4.clpack" "$host" "$5"
    tally "$2" "$3" 0
}

the_folders_do_not_matter() {
    BUILD_OPTIONS="-I $files/one" record_and_capture app 11 "$text"
    fails grep -E "secret|$scratch" app.record
    mv "$files/one" "$files/two"
    BUILD_OPTIONS="-I$files/empty -I $files/two -DUNHEARD=1" gives 11 1 0 app "$text"
    (cd "$files" && BUILD_OPTIONS='-I two' gives 11 1 0 "$OLDPWD/app" "$text")
    (cd "$files/two" && gives 11 1 0 "$OLDPWD/app" "$text")
    sed -i 's/$/\r/' "$files/two/outer.h"
    BUILD_OPTIONS="-I $files/two" gives 11 1 0 app "$text"
}

a_header_that_differs_costs_a_compile() {
    local -x BUILD_OPTIONS="-I $files/first -I $files/two"
    cp -a "$files/two" "$files/kept"
    sed -i s/10/20/ "$files/two/inner/value.h"
    touch -r "$files/kept/inner/value.h" "$files/two/inner/value.h"
    gives 21 0 1 app "$text"
    says 'differs from the recorded text' 'in the header value.h' '1 not served: no blob was made of that text with'
    cp -a "$files/kept/." "$files/two"

    write "$files/first/outer.h" '#define OUTER 30'
    gives 30 0 1 app "$text"
    rm -r "$files/first"
    # Drivers differ on which of these two they take.
    write outer.h '#define OUTER 11'
    gives 11 0 1 app "$text"
    says 'drivers differ on which outer.h they take'
    rm outer.h "$files/two/inner/value.h"
    fails clembed run --pack app.clpack "$host" "$text"
    tally 0 1 0
    cp -a "$files/kept/." "$files/two"
}

a_header_that_appears_is_seen() {
    local -x BUILD_OPTIONS="-I $files/two"
    local optional='#if __has_include("optional.h")|#define N 2|#else|#define N 1|#endif|N'
    record_and_capture optional 1 "$optional"
    gives 1 1 0 optional "$optional"
    write "$files/two/optional.h" ''
    gives 2 0 1 optional "$optional"

    local name
    for name in stddef.h immintrin.h; do
        succeeds clembed run --record unsure.record "$host" "${optional/optional.h/$name}"
        says "not recorded: it has __has_include, and the driver may have a $name of its own"
    done
    ln -s /dev/null "$files/two/device.h"
    write "$files/two/opencl-c.h" ''
    write "$files/two/stdlib.h" ''
    for name in device.h 'inner\value.h' opencl-c.h stdlib.h; do
        BUILD_OPTIONS+=' -I /usr/include' succeeds clembed run --record unsure.record "$host" "${optional/optional.h/$name}"
        tally 0 1 0
    done
}

a_folder_in_a_definition_does_not_matter() {
    local quoting='#define Q(x) #x|#define QUOTED(x) Q(x)|#include QUOTED(FOLDER/outer.h)'
    cp -r "$files/two" "$files/three"
    # The folder must be made of C's tokens.
    cd "$files"
    BUILD_OPTIONS='-D FOLDER=../files/two' record_and_capture macro 11 "$quoting|OUTER"
    fails grep files/two macro.record
    BUILD_OPTIONS='-D FOLDER=three' gives 11 1 0 macro "$quoting|OUTER"
    sed -i s/10/40/ three/inner/value.h
    BUILD_OPTIONS='-D FOLDER=three' gives 41 0 1 macro "$quoting|OUTER"

    # Here the folder is a part of the program too.
    cp -r two seven
    BUILD_OPTIONS='-D FOLDER=two' record_and_capture sized 4 "$quoting|sizeof QUOTED(FOLDER)"
    BUILD_OPTIONS='-D FOLDER=two' gives 4 1 0 sized "$quoting|sizeof QUOTED(FOLDER)"
    BUILD_OPTIONS='-D FOLDER=seven' gives 6 0 1 sized "$quoting|sizeof QUOTED(FOLDER)"
    local pasting='#define JOIN(a, b) QUOTED(a ## b)|sizeof JOIN(FOL, DER)'
    BUILD_OPTIONS='-D FOLDER=two' record_and_capture pasted 4 "$quoting|$pasting"
    BUILD_OPTIONS='-D FOLDER=two' gives 4 1 0 pasted "$quoting|$pasting"
    BUILD_OPTIONS='-D FOLDER=seven' gives 6 0 1 pasted "$quoting|$pasting"

    local nested="$quoting|#include QUOTED(INNER/value.h)|OUTER"
    BUILD_OPTIONS='-D FOLDER=two -D INNER=two/inner' record_and_capture nested 11 "$nested"
    BUILD_OPTIONS='-D FOLDER=seven -D INNER=seven/inner' gives 11 1 0 nested "$nested"
    local spelt="$quoting|#if __has_include(\"./outer.h\")|#error|#endif|OUTER"
    BUILD_OPTIONS='-D FOLDER=two' record_and_capture spelt 11 "$spelt"
    BUILD_OPTIONS='-D FOLDER=seven' gives 11 1 0 spelt "$spelt"

    # One option string for all texts, of which this one includes nothing.
    BUILD_OPTIONS='-D FOLDER=/opt/here' record_and_capture unused 3 3
    fails grep /opt unused.record
    BUILD_OPTIONS='-D FOLDER=/opt/there' gives 3 1 0 unused 3
    cd "$OLDPWD"
}

# The library stands behind clembed's, and runs the commands around the driver's own build.
a_header_that_changes_meanwhile_is_not_kept() {
    write around.c '#include <dlfcn.h>' '#include <stdlib.h>' \
        'int clBuildProgram(void* a, unsigned b, void* c, void* d, void* e, void* f) {' \
        '    __typeof__(clBuildProgram)* next = dlsym(RTLD_NEXT, "clBuildProgram");' \
        '    return system(getenv("BEFORE")) | next(a, b, c, d, e, f) | system(getenv("AFTER")); }'
    succeeds cc -D_GNU_SOURCE -shared -fPIC around.c -o "$scratch/around.so"
    local -x BUILD_OPTIONS="-I $files/two" BEFORE="sed -i s/10/50/ $files/two/inner/value.h" AFTER
    for AFTER in "cp -a $files/kept/inner $files/two" true; do
        LD_PRELOAD=$scratch/around.so prints 51 clembed run --record changed.record --cache cache \
            env -u OPENCL_LAYERS "$host" "$text"
        says 'not kept: a header changed while the driver compiled it'
        tally 0 1 0
    done
    cp -a "$files/kept/." "$files/two"
    prints 11 clembed run --cache cache "$host" "$text"
    tally 0 1 0
}

# Intel's driver skips the second build, so what it then has is not made of the header as it is.
a_repeated_build_is_not_cached() {
    local -x BUILD_OPTIONS="-I $files/two"
    BEFORE_REBUILD="sed -i s/10/70/ $files/two/inner/value.h" succeeds clembed run --cache rebuilt "$host" "$text"
    prints 71 clembed run --cache rebuilt "$host" "$text"
    cp -a "$files/kept/." "$files/two"
}

an_injected_header_is_not_cached() {
    local value
    for value in 1 2; do
        write "$files/injected.h" "#define INJECTED $value"
        OCLGRIND_BUILD_OPTIONS="-include $files/injected.h" prints $value clembed run --cache injected "$host" INJECTED
    done
}

sources_need_no_recording() {
    kernel src/k.cl OUTER '#include "outer.h"'
    cp -r "$files/two" src/headers
    write src/main.cpp '#include <k.hpp>' '#include <cstdio>' 'int main() { cl_platform_id p; cl_device_id d;' \
        'clGetPlatformIDs(1, &p, nullptr); clGetDeviceIDs(p, CL_DEVICE_TYPE_ALL, 1, &d, nullptr);' \
        "clembed::Options options; options.build_options = \"-I $files/two\";" \
        "std::puts(to_string(clembed::build(k::catalog, R\"($(<src/k.cl)" ')",' \
        'clCreateContext(nullptr, 1, &d, nullptr, nullptr, nullptr), d, options).origin())); }'
    project src <<CMAKE
add_compile_definitions(CL_TARGET_OPENCL_VERSION=120)
add_opencl_kernels(k SOURCES k.cl INCLUDE_DIRECTORIES headers INTERCEPT REQUIRED)
add_executable(host "$hosts/main.cpp" "$hosts/values.cpp")
add_executable(own main.cpp)
target_link_libraries(host PRIVATE k)
target_link_libraries(own PRIVATE k)
CMAKE
    configure_and_build
    BUILD_OPTIONS="-I $files/two" CLEMBED_FORCE=embedded prints 11 build/host "$text"
    prints embedded build/own
    sed -i s/10/60/ "$files/two/inner/value.h"
    prints source build/own
    cp -a "$files/kept/." "$files/two"
}

offline_compilers_take_them() {
    need_compilers spirv
    succeeds clembed capture --required --devices spirv --recorded app.record -o spirv.clpack
    BUILD_OPTIONS="-I $files/two" gives 11 1 0 spirv "$text"
    says ': il on '
}

an_error_in_a_header_has_its_place() {
    write "$files/two/tailored.h" '' '#ifndef ONLY_HERE' '#error not for this compiler' '#endif'
    BUILD_OPTIONS="-DONLY_HERE -I $files/two" prints 1 clembed run --record odd.record "$host" '#include "tailored.h"|1'
    sed -i 's/-DONLY_HERE//' odd.record
    fails clembed capture --required --recorded odd.record -o odd.clpack
    has_line "odd.record:$(grep -n 'not for this' odd.record | cut -d: -f1):2: error: "
}

the_folders_do_not_matter
a_header_that_differs_costs_a_compile
a_header_that_appears_is_seen
a_folder_in_a_definition_does_not_matter
a_header_that_changes_meanwhile_is_not_kept
a_repeated_build_is_not_cached
if [[ $driver == oclgrind ]]; then
    an_injected_header_is_not_cached
    sources_need_no_recording
    an_error_in_a_header_has_its_place
fi
[[ $driver != intel ]] || offline_compilers_take_them
