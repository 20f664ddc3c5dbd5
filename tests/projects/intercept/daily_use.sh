#!/usr/bin/env bash
# What `clembed run` and recordings give from day to day: the cache, the reasons for a miss, and `inspect`.
source "$(dirname "$0")/../../support/helpers.sh"
use_drivers oclgrind

succeeds "$CXX" "$hosts"/{main,values}.cpp -lOpenCL -o linked
succeeds "$CXX" "$hosts"/{main,values}.cpp -DOPENED -ldl -o opened

the_cache_serves_the_next_start() {
    prints '3, 7' clembed run --cache cache ./linked 1+2 7
    says '2 not served: it was not in the cache'
    tally 0 2 0
    prints '3, 7, 8' clembed run --cache cache ./opened 1+2 7 8
    tally 2 1 0
    for variable in OPENCL_LAYERS LD_PRELOAD; do
        CLEMBED_LOG=1 prints 8 clembed run --cache cache env -u $variable ./linked 8
        has_line ': cache on "'
    done
    BUILD_OPTIONS=-DN=1 prints 1 clembed run --cache cache ./linked N
    BUILD_OPTIONS=-DN=2 prints 2 clembed run --cache cache ./linked N
    tally 0 1 0
    CLEMBED_FORCE=embedded fails clembed run --cache cache ./linked 7

    for value in 5 6; do
        write number.h "#define NUMBER $value"
        prints $value clembed run --cache cache ./linked '#include "number.h"|NUMBER'
        tally 0 1 0
        prints $value clembed run --cache cache ./linked '#include "number.h"|NUMBER'
        tally 1 0 0
    done
}

a_driver_with_its_own_cache_is_left_to_it() {
    use_drivers pocl
    prints 7 clembed run --cache cache ./linked 7
    says '1 not served: the cache is not used, since PoCL'
}

the_cache_is_at_an_intercept_executables_door() {
    kernel src/k.cl 1
    project src <<CMAKE
add_opencl_kernels(k SOURCES k.cl DEVICES none INTERCEPT)
add_executable(host "$hosts/main.cpp" "$hosts/values.cpp")
target_link_libraries(host PRIVATE k)
CMAKE
    configure_and_build
    for origin in source cache; do
        CLEMBED_CACHE_DIR=own_cache CLEMBED_LOG=1 prints 9 build/host 9
        has_line ": $origin on \""
    done
}

run_says_why() {
    BUILD_OPTIONS=-DN=1 prints '1, 6, 6' clembed run --record app.record ./linked N 'sizeof __DATE__ / 2'{,+0}
    says '2 not recorded: through __DATE__ it may read a file or the clock'
    tally 0 3 1
    succeeds clembed capture --recorded app.record -o app.clpack
    BUILD_OPTIONS=-DN=2 prints '2, 4' clembed run --pack app.clpack ./linked N 4
    says '1 not served: its blobs are for other devices, drivers or options' \
        '1 not served: no blob was made of that text'

    local start='#define A 1|#define B 2|#define C 3'
    prints 3 clembed run --record near.record ./linked "$start|#define D 4|C"
    succeeds clembed capture --recorded near.record -o near.clpack
    CLEMBED_LOG=1 prints 3 clembed run --pack near.clpack ./linked "$start|#define D 5|C"
    has_line 'blobs: it differs from the recorded text [0-9a-f]{8} at line 4: #define D 5$'
    CLEMBED_FORCE=embedded fails clembed run --pack near.clpack ./linked "$start|#define D 5|C"
    says 'at line 4: #define D 5' '1 refused: no blob was made of that text'

    project src <<<'add_opencl_kernels(k SOURCES k.cl)
add_probe(k)'
    configure_and_build
    prints 'k embedded 1' clembed run --record app.record build/k_probe
    says "1 from the application's own binaries. To record those, empty its cache"
}

a_random_last_line_is_no_part_of_the_text() {
    ending() { printf '\n__constant int pyopencl_defeat_cache_%032x = 0;' "$1"; }
    for run in 1 2; do ENDING=$(ending $run) prints 3 clembed run --record py.record ./linked 3; done
    tally 0 1 0
    succeeds clembed capture --recorded py.record -o py.clpack
    ENDING=$(ending 3) prints 3 clembed run --pack py.clpack ./linked 3
    tally 1 0 0

    # A text that names the constant needs it.
    local name=pyopencl_defeat_cache_00000000000000000000000000000004
    ENDING=$(ending 4) prints 0 clembed run --record named.record ./linked "extern constant int $name;|$name"
    succeeds clembed capture --recorded named.record --required -o named.clpack
}

a_recording_can_be_inspected() {
    succeeds clembed inspect app.record
    has_line '^text [0-9a-f]{8}, line 1 +value +Oclgrind Simulator \(Oclgrind\) +-DN=1$'
    for value in 5 6; do
        write number.h "#define NUMBER $value"
        prints $value clembed run --record headers.record ./linked '#include "number.h"|NUMBER'
    done
    prints 2 bash -c "clembed inspect headers.record | grep -oE 'headers [0-9a-f]{8}' | sort -u | wc -l"
    succeeds clembed inspect app.record
    local table
    table=$(<"$output")
    iconv -f UTF-8 -t UTF-16 app.record >wide.record
    prints "${table//$'\n'/, }" clembed inspect wide.record
    sed '3i <<<<<<< HEAD' app.record >merged.record
    fails clembed inspect merged.record
    says 'merged.record, line 3: this is a conflict marker of git'
}

two_branches_are_merged() {
    local shared='#define A|#define B|#define C|#define D|#define E|#define F' branch
    local git=(git -c user.name=test -c user.email=test@example.invalid)
    "${git[@]}" init -q -b main repository && cd repository
    for branch in 1 2 3; do
        ((branch == 1)) || succeeds "${git[@]}" switch -c "branch$branch" main
        prints $branch clembed run --record app.record ../linked "#define N $branch|$shared|N"
        succeeds "${git[@]}" add app.record && succeeds "${git[@]}" commit -m "text $branch"
    done
    fails "${git[@]}" merge branch2
    fails clembed inspect app.record
    says 'conflict marker' 'clembed merge'
    succeeds clembed merge --recorded <(git show :2:app.record) --recorded <(git show :3:app.record) -o app.record
    prints 3 grep -c $'\ttext\t' app.record
    cp app.record ../by_hand.record

    succeeds "${git[@]}" reset --hard
    write .gitattributes '*.record merge=clembed'
    succeeds "${git[@]}" -c merge.clembed.driver='clembed merge --recorded %A --recorded %B -o %A' merge branch2
    cd ..
    succeeds cmp by_hand.record repository/app.record
    prints '1, 2, 3' clembed run --record by_hand.record ./linked "#define N "{1,2,3}"|$shared|N"
    tally 0 3 0
    fails clembed merge --recorded by_hand.record -o linked
    says 'is not a recording'
}

one_run_inside_another() {
    prints 4 clembed run --record outer.record clembed run --record inner.record ./linked 4
    (($(occurrences '0 served, 1 compiled, 1 recorded') == 2)) || fail 'not both runs have counted it'
    succeeds cmp outer.record inner.record
}

a_launcher_that_returns_at_once() {
    local prefix="$scratch/moved prefix"
    cp -r "$CLEMBED_PREFIX" "$prefix"
    succeeds clembed capture --recorded inner.record -o 'my pack.clpack'
    mkfifo go finished
    write launcher '#!/bin/sh' '(read -r word <go; env -u OPENCL_LAYERS ./linked 4 >finished 2>&1) >/dev/null 2>&1 &'
    chmod +x launcher
    CLEMBED_LOG=1 succeeds "$prefix/bin/clembed" run --pack 'my pack.clpack' ./launcher
    echo >go
    succeeds cat finished
    says ': embedded on '
    never_says warning ERROR
}

awkward_files() {
    write script './linked 7' && chmod +x script
    prints 7 clembed run ./script
    tally 0 1 0

    truncate -s 8G huge.clpack
    fails bash -c 'ulimit -v 2000000 && clembed inspect huge.clpack'
    says 'memory ran out while huge.clpack was read'

    kernel k.cl nonesuch
    succeeds compile --optional
    has_line "^clembed: note: k.cl is OPTIONAL.*: it does not compile there: .*'nonesuch'$"
}

the_cache_serves_the_next_start
the_cache_is_at_an_intercept_executables_door
run_says_why
a_random_last_line_is_no_part_of_the_text
a_recording_can_be_inspected
two_branches_are_merged
one_run_inside_another
a_launcher_that_returns_at_once
awkward_files
a_driver_with_its_own_cache_is_left_to_it
