# shellcheck shell=bash
# What these scripts add to the consumer tests' helpers.
# shellcheck source=tests/support/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/helpers.sh"
use_drivers oclgrind

# tally <served> <compiled> <recorded>: the last line of `clembed run`.
tally() {
    [[ $(tail -n 1 "$output") == "clembed: programs: $1 served, $2 compiled, $3 recorded" ]] || fail "the tally is not $*"
}
