#!/usr/bin/env bash
# clembed harms neither the application nor the user's files, whatever surrounds it.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

project src <<'CMAKE'
add_opencl_kernels(own NAMESPACE my::own SOURCES five.cl INTERCEPT)
add_executable(app main.cpp values.cpp)
add_executable(own_calls own_calls.cpp)
target_link_libraries(app PRIVATE own)
target_link_libraries(own_calls PRIVATE own)
CMAKE
cp "$hosts"/*.cpp src
kernel src/five.cl 5
configure_and_build

other_files_are_no_recordings() {
    local file
    cp build/app executable
    write notes.md '# Notes' '' $'clembed-record-2\tload'
    write unnumbered 'clembed-record-keeper'
    printf '\377\376c\0l\0' >utf-16
    for file in executable src/five.cl build/own.clpack notes.md unnumbered utf-16; do
        cp $file before
        fails clembed run --record $file touch started
        says "$file is" 'so it is left as it is'
        CLEMBED_RECORD=$file prints 7 build/app 7
        says_once 'so it is left as it is'
        CLEMBED_RECORD=$file fails build/own_calls load
        says 'so it is left as it is'
        succeeds cmp before $file
    done
    [[ ! -e started ]] || fail 'the command was started'
}

edited_recordings_are_recordings() {
    local start
    for start in '' '\n \r\n' '\357\273\277' 'clembed-rec' 'clembed-record-1\tk::a\n' 'clembed-record-31\tnew\n' \
        '\357\273\277\r\n  clembed-record-2    load \r\n' '<<<<<<< HEAD\n=======\nclembed-record-2\tload\n'; do
        printf '%b' "$start" >edited.record
        prints 7 clembed run --record edited.record build/app 7
        tally 0 1 1
    done
}

# Standard output and error go through pipes, which the limit spares.
without_room() {
    { (ulimit -f 0 && "$@") 2>&1 >&3 | cat >&2; } 3>&1 | cat
}

a_full_file_ends_nothing() {
    CLEMBED_RECORD=full.record prints 7 without_room build/app 7
    says 'warning: cannot write full.record'
    CLEMBED_TALLY=full.tally CLEMBED_FORCE=embedded prints 5 without_room build/app 5
    never_says clembed
    CLEMBED_CACHE_DIR=full_cache CLEMBED_LOG=1 prints source without_room build/own_calls build
    says 'cache: not stored'
    prints '' ls full_cache
    prints 7 without_room clembed run --record full.record build/app 7
}

# Standard error is a pipe whose reader has gone.
unheard() {
    rm -f pipe && mkfifo pipe
    # shellcheck disable=SC2094
    (exec 3<>pipe 2>pipe 3<&- && exec env --default-signal=PIPE "$@")
}

# No program here is compiled, since Oclgrind's compiler would write to the closed pipe itself.
a_closed_pipe_ends_nothing() {
    CLEMBED_RECORD=absent/app.record prints 5 unheard build/app 5
    CLEMBED_LOG=1 CLEMBED_FORCE=embedded prints 5 unheard build/app 5
    CLEMBED_LOG=1 prints embedded unheard build/own_calls load
    prints 5 unheard clembed run build/app 5
    # If the application itself writes to the pipe, SIGPIPE still ends it.
    prints 141 unheard bash -c 'clembed run sh -c "echo >&2"; echo $?'
}

# A set-gid copy of each host. Its group is the only privilege that it gains.
a_privileged_process_ignores_its_caller() {
    local group
    group=$(id -G | tr ' ' '\n' | grep -vxm1 "$(id -g)") || group=65534
    mkdir privileged
    # The dynamic linker would ignore LD_PRELOAD, so this host links the library that reads CLEMBED_PACKS.
    succeeds "$CXX" src/{main,values}.cpp "$CLEMBED_PREFIX"/lib*/clembed/libclembed_run.so -lOpenCL -o with_packs
    cp build/app build/own_calls with_packs "$(command -v id)" privileged
    { chgrp "$group" privileged/* && chmod g+s privileged/* && [[ $(privileged/id -g) == "$group" ]]; } || {
        echo 'SKIPPED: this user or file system cannot make a set-gid executable' >&2
        exit 77
    }
    export CLEMBED_RECORD=obeyed.record CLEMBED_CACHE_DIR=obeyed.cache CLEMBED_TALLY=obeyed.tally CLEMBED_LOG=1
    CLEMBED_FORCE=source prints 'embedded, source' privileged/own_calls load build
    never_says clembed
    CLEMBED_FORCE=embedded prints 7 privileged/app 7
    never_says clembed
    CLEMBED_PACKS=absent.clpack prints 7 privileged/with_packs 7
    never_says clembed
    fails compgen -G 'obeyed.*'

    CLEMBED_PACKS=absent.clpack prints 7 ./with_packs 7
    says 'cannot read absent.clpack'
    prints 'embedded, source' build/own_calls load build
    succeeds ls obeyed.record obeyed.cache obeyed.tally
}

if [[ ${1:-} == privileged ]]; then
    a_privileged_process_ignores_its_caller
else
    other_files_are_no_recordings
    edited_recordings_are_recordings
    a_full_file_ends_nothing
    a_closed_pipe_ends_nothing
fi
