#!/usr/bin/env bash
# as_written.sh <driver>: texts and option strings whose meaning changes if they are rewritten. Whatever blobs there
# are, each must give what the driver alone gives, through a door and through clembed::build().
source "$(dirname "$0")/../../support/helpers.sh"
driver=$1
use_drivers "$driver"
succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o plain

# Pairs of a text, as values.cpp takes it, and an option string.
doubtful=(
    'sizeof(M_PI)' -DM_PI=M_PI_F
    'mad24(1, 2, 3)' '-Dmad24(a,b,c)=77'
    'N' "-DN='1'"
    'N + 1' $'-DM=2\t-DN=1'
    $'// A comment \\|\r#define N 1|#ifndef N|#define N 2|#endif|N' ''
    '#ifdef M_PI_F|#define N 1|#else|#define N 2|#endif|N' -UM_PI_F
    '6' -Ufoo
    '(int)length(3.f)' -Dlength=100
    'sizeof(INTTYPE)' -DINTTYPE=char
    '7' -Dx=2
)
# rusticl 22.3 itself crashes on this.
[[ $driver == rusticl ]] || doubtful+=('sizeof(N)' '-DN=\"abc\"')
harmless=(
    $'\xEF\xBB\xBF// A comment\r|#define M 3\r|M * N + __LINE__' '-D N=5  -I /nowhere -cl-mad-enable'
    'int twice(int embed) { return 2 * embed; }|twice(4)' ''
)
cases=("${doubtful[@]}" "${harmless[@]}")

# outcome <case> <command>...: prints the value, or `fails`.
outcome() {
    last_command="${*:2} with ${cases[$1 + 1]}"
    BUILD_OPTIONS=${cases[$1 + 1]} "${@:2}" "${cases[$1]}" 2>"$output" || echo fails
}

# agrees <case> <served> <flag of `run`>...
agrees() {
    [[ $(outcome "$1" clembed run "${@:3}" ./plain) == "${raw[$1]}" ]] || fail "${cases[$1]} does not give ${raw[$1]}"
    says "programs: $2 served"
}

# builds_as <case> <origin>: the same through clembed::build().
builds_as() {
    local command=(build/host ${cases[$1 + 1]:+"${cases[$1 + 1]}"} "src/text$1.cl")
    if [[ ${raw[$1]} == fails ]]; then fails "${command[@]}"; else prints "$2 ${raw[$1]}" "${command[@]}"; fi
}

raw=()
mkdir src
for ((i = 0; i < ${#cases[@]}; i += 2)); do
    raw[i]=$(outcome $i ./plain)
    text=${cases[i]//|/$'\n'}
    expression=${text##*$'\n'}
    printf '%skernel void value(global int* out) { *out = %s; }\n' "${text%"$expression"}" "$expression" >"src/text$i.cl"
done

recorded_builds_are_served() {
    for i in "${!raw[@]}"; do agrees "$i" 0 --record app.record; done
    fails grep -e nowhere -e $'\r' app.record
    sed -i 's/$/\r/' app.record
    succeeds clembed capture --recorded app.record --required -o app.clpack
    for i in "${!raw[@]}"; do agrees "$i" "$([[ ${raw[i]} == fails ]] && echo 0 || echo 1)" --pack app.clpack; done
}

# Each text is a program of SOURCES too, with the same settings. Such a blob is made from the rewritten form.
other_blobs_serve_only_what_is_harmless() {
    : >src/app.record
    for i in "${!raw[@]}"; do
        options=${cases[i + 1]/-I \/nowhere/}
        echo "add_opencl_kernels(k SOURCES text$i.cl ${options:+OPTIONS [[$options]]} OPTIONAL)"
    done >calls
    project src <<CMAKE
$(cat calls)
add_opencl_kernels(k RECORDED app.record REQUIRED)
add_executable(host "$support/hosts/text_host.cpp" "$checkout/example/basic/opencl_device.cpp")
target_compile_definitions(host PRIVATE CL_TARGET_OPENCL_VERSION=120)
target_link_libraries(host PRIVATE k)
CMAKE
    configure_and_build
    for i in "${!raw[@]}"; do
        if ((i < ${#doubtful[@]})); then
            CLEMBED_LOG=1 agrees "$i" 0 --pack build/host
            says "the application's own text and options"
            CLEMBED_RECORD=src/app.record builds_as "$i" source
        else
            agrees "$i" 1 --pack build/host
        fi
    done
    succeeds build
    for i in "${!raw[@]}"; do builds_as "$i" embedded; done
    # An executable holds the bytes and the options too.
    succeeds clembed capture build/host -o again.clpack
    [[ $(outcome 8 clembed run --pack again.clpack ./plain) == "${raw[8]}" ]] || fail "the captured text differs"
    says '1 served'
}

# The second release wrote these two files on Oclgrind. Its blob for the first text gives 8.
stored_data_of_earlier_releases_is_right() {
    local old=$checkout/tests/fixtures/no-revisions/texts
    succeeds clembed capture --recorded "$old.record" -o old.clpack
    agrees 0 1 --pack old.clpack
    [[ $driver == oclgrind ]] || return 0
    agrees 0 0 --pack "$old.clpack"
    BUILD_OPTIONS='-D N=5 -DM=3' prints 15 clembed run --pack "$old.clpack" ./plain 'M * N'
    says '1 served'
    fails clembed texts --namespace k --name texts --recorded "$old.record" --prebuilt "$old.clpack" --required \
        --devices none --cpp texts.cpp --pack texts.clpack
    says_once 'is stale'
    says 'since drivers differ on -DM_PI=M_PI_F'
}

offline_compilers_get_only_what_is_harmless() {
    succeeds clembed tools
    ! grep -qE '^(clang|llvm-spirv) missing' "$output" || return 0
    succeeds clembed capture --recorded app.record --devices spirv -o spirv.clpack
    says 'spirv.clpack: 2 blobs' 'gets no blob for spirv' 'since drivers differ on -DM_PI=M_PI_F'
}

# Intel CPU and Clover drop the names from their binaries, so no load could use one.
argument_names_are_kept_or_there_is_no_blob() {
    BUILD_OPTIONS=-cl-kernel-arg-info prints 9 clembed run --record names.record ./plain 9
    if [[ $driver == intel || $driver == clover ]]; then
        fails clembed capture --recorded names.record --required -o names.clpack
        says 'without the argument names'
    else
        succeeds clembed capture --recorded names.record --required -o names.clpack
        BUILD_OPTIONS=-cl-kernel-arg-info CLEMBED_FORCE=embedded prints 9 clembed run --pack names.clpack ./plain 9
    fi
}

errors_have_their_place_in_the_recording() {
    BUILD_OPTIONS=-DFINE prints 1 clembed run --record wrong.record ./plain '#ifndef FINE|#error here|#endif|1'
    sed -i s/-DFINE// wrong.record
    fails clembed capture --recorded wrong.record -o wrong.clpack
    has_line '^wrong.record:3:2: error: here'
}

echo "The driver alone gives: ${raw[*]}"
recorded_builds_are_served
other_blobs_serve_only_what_is_harmless
stored_data_of_earlier_releases_is_right
offline_compilers_get_only_what_is_harmless
argument_names_are_kept_or_there_is_no_blob
errors_have_their_place_in_the_recording
