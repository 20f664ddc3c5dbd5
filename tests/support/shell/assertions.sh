# shellcheck shell=bash disable=SC2154 # helpers.sh sets the variables.
# Assertions. `succeeds` and `fails` run a command, and the others look at what it printed. A part of helpers.sh.

output=$scratch/output
last_command=''
: >"$output"

fail() {
    local frame=0
    {
        echo "FAILED: $1"
        while caller $((frame++)); do :; done
        echo "--- $last_command"
        cat "$output"
    } >&2
    exit 1
}

# succeeds <command>...
succeeds() {
    last_command=$*
    "$@" >"$output" 2>&1 || fail "the status is $?"
}

# fails <command>...: it reports a failure. A crash does not count.
fails() {
    local status=0
    last_command=$*
    "$@" >"$output" 2>&1 || status=$?
    ((status > 0 && status < 124)) || fail "the status is $status"
}

# CMake wraps its messages, so any run of white space counts as one space.
occurrences() {
    tr -s '[:space:]' ' ' <"$output" | { grep -aoF -- "$1" || true; } | wc -l
}

# says <text>...
says() {
    local text
    for text in "$@"; do (($(occurrences "$text") > 0)) || fail "it does not say: $text"; done
}

says_once() {
    (($(occurrences "$1") == 1)) || fail "it does not say exactly once: $1"
}

never_says() {
    local text
    for text in "$@"; do (($(occurrences "$text") == 0)) || fail "it says: $text"; done
}

# has_line <extended regular expression>
has_line() {
    grep -aqE -- "$1" "$output" || fail "no line matches: $1"
}

has_no_line() {
    ! grep -aqE -- "$1" "$output" || fail "a line matches: $1"
}

is_silent() {
    [[ ! -s $output ]] || fail "it prints something"
}

# tally <served> <compiled> <recorded>: the counts in the last line of `clembed run`.
tally() {
    [[ $(tail -n 1 "$output") == "clembed: programs: $1 served, $2 compiled, $3 recorded" ]] || fail "the tally is not $*"
}

# basic_runs_from <origin> <command that starts example/basic>...
basic_runs_from() {
    CLEMBED_LOG=1 succeeds "${@:2}"
    has_line "^clembed: saxpy: $1 "
    has_line "^clembed: blur: $1 "
    says 'All results are correct'
}

# prints <text> <command>...: standard output is exactly that, with ", " for each line break.
prints() {
    local expected=$1 actual
    shift
    last_command=$*
    actual=$("$@" 2>"$output") || fail "the status is $?"
    [[ ${actual//$'\n'/, } == "$expected" ]] || fail $'it prints\n  '"${actual//$'\n'/, }"$'\nand not\n  '"$expected"
}
