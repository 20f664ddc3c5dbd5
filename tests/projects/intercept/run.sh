#!/usr/bin/env bash
# `clembed run`, as installed, on hosts that know nothing of clembed.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o linked
succeeds "$CXX" "$hosts"/{main,values}.cpp -DOPENED -ldl -o opened
succeeds "$CXX" "$hosts/values.cpp" -shared -fPIC -lOpenCL -o plug_in.so
succeeds "$CXX" "$hosts/main.cpp" '-DPLUG_IN="./plug_in.so"' -ldl -o extended

record_and_serve() {
    prints '3, 12, 3' clembed run --record app.record ./linked 1+2 '3*4' 1+2
    tally 0 3 2
    prints '3, 7' clembed run --record=app.record -- ./opened 1+2 7
    tally 0 2 1
    succeeds clembed capture --recorded app.record -o app.clpack
    for host in linked opened extended; do
        CLEMBED_FORCE=embedded prints '3, 12, 7' clembed run --pack app.clpack "./$host" 1+2 '3*4' 7
        tally 3 0 0
    done
}

each_door_works_alone() {
    for host in linked extended; do
        prints 7 clembed run --pack app.clpack env -u OPENCL_LAYERS "./$host" 7
        tally 1 0 0
    done
    prints 7 clembed run --pack app.clpack env -u LD_PRELOAD ./linked 7
    tally 1 0 0
    CLEMBED_INTERCEPT=0 prints 7 clembed run --pack app.clpack ./linked 7
    tally 0 0 0
}

awkward_hosts_are_served() {
    succeeds "$CXX" "$hosts/main.cpp" '-DPLUG_IN="./plug_in.so"' -DSCOPE=RTLD_GLOBAL -ldl -o global
    # This case needs the loader to be unloaded, which never happens under Oclgrind.
    use_drivers pocl
    prints '3, 7' clembed run env -u OPENCL_LAYERS ./global 1+2 7
    tally 0 2 0
    use_drivers oclgrind
    succeeds g++ "$hosts"/{main,values}.cpp -fsanitize=address -lOpenCL -o sanitized
    ASAN_OPTIONS=detect_leaks=0 prints 7 clembed run --pack app.clpack ./sanitized 7
    tally 1 0 0
    # ## could paste the word "embed", but never make an #embed directive, so the text is recorded.
    prints 6 clembed run --record pasting.record ./linked '#define CAT(a, b) a##b|enum { d = 1, e, m };|d + e + m'
    tally 0 1 1
}

children_count_wherever_they_go() {
    mkdir elsewhere
    prints '7, 8, 9' clembed run --pack app.clpack --record more.record sh -c 'cd elsewhere && ../linked 7 8 && ../opened 9'
    tally 1 2 3
    succeeds clembed capture --recorded more.record -o more.clpack
    prints '3, 9' clembed run --pack app.clpack --pack more.clpack ./linked 1+2 9
    tally 2 0 0
    # The generator's workers build from source, and are not the application.
    succeeds clembed run --record workers.record clembed capture --recorded more.record -o more.clpack
    tally 0 0 0
}

misses_are_explained() {
    CLEMBED_FORCE=source prints 7 clembed run --pack app.clpack ./linked 7
    tally 0 1 0
    CLEMBED_FORCE=embedded fails clembed run --pack app.clpack ./linked 8
    says 'the build failed: clembed: CLEMBED_FORCE=embedded forbids compiling'
    tally 0 0 0
    BUILD_OPTIONS=-DA.B=1 CLEMBED_FORCE=embedded fails clembed run --pack app.clpack ./linked 7
    says 'forbids compiling' A.B

    write five.h '#define FIVE (sizeof __DATE__ - 7)'
    CLEMBED_LOG=1 prints '5, 9' clembed run --record no.record ./linked '#include "five.h"|FIVE' 'sizeof __TIME__'
    says 'may read a file or the clock'
    tally 0 2 0
    fails clembed run --record no.record ./linked undeclared
    tally 0 1 0
}

faults_cost_a_compile_and_a_message() {
    head -c 200 app.clpack >short.clpack
    prints '3, 7' clembed run --pack short.clpack ./linked 1+2 7
    says_once 'short.clpack'
    tally 0 2 0
    prints 7 clembed run --pack absent.clpack --pack app.clpack ./linked 7
    says 'warning: cannot read' absent.clpack
    tally 1 0 0

    # A payload is checked only when it is needed.
    prints 7 clembed run --record seven.record ./linked 7
    succeeds clembed capture --recorded seven.record -o flipped.clpack
    printf 'damage' | dd of=flipped.clpack bs=1 seek=$(($(stat -c %s flipped.clpack) - 40)) conv=notrunc status=none
    prints 7 clembed run --pack flipped.clpack ./linked 7
    says 'warning:' damaged
    tally 0 1 0

    # No file may grow, as on a full disk.
    prints '8, 9' bash -c "(ulimit -f 0; clembed run --record full.record ./linked 8 9) 2> >(cat >&2) | cat"
    says 'warning: cannot write' full.record
    CLEMBED_FORCE=embeded prints 7 clembed run --pack app.clpack ./linked 7
    says 'warning: CLEMBED_FORCE'
}

ends_with() {
    local status=0
    last_command=${*:2}
    "${@:2}" >"$output" 2>&1 || status=$?
    ((status == $1)) || fail "the status is $status"
}

# shellcheck disable=SC2016 # The inner shell expands these.
the_command_is_the_users() {
    prints '--pack, @a b' clembed run printf '%s\n' --pack '@a b'
    prints typed clembed run cat <<<typed
    ends_with 42 clembed run sh -c 'exit 42'
    ends_with 137 clembed run sh -c './linked 7 && kill -KILL $$'
    tally 0 1 0
    ends_with 5 clembed run sh -c 'trap "exit 5" TERM; kill -TERM $PPID; while :; do sleep 0.1; done'
    ends_with 127 clembed run ./absent
    says 'cannot run ./absent'
    fails clembed run --pack app.clpack
    says 'the command to run is missing'
    fails clembed run --record absent/app.record ./linked 7
    says 'its folder does not exist'
    fails clembed run --record app.clpack --pack app.clpack ./linked 7
    prints '' ls "$TMPDIR"
}

record_and_serve
each_door_works_alone
awkward_hosts_are_served
children_count_wherever_they_go
misses_are_explained
faults_cost_a_compile_and_a_message
the_command_is_the_users
