# shellcheck shell=bash
# What the scripts in tests/drivers/offline and tests/by_hand/cross share. Each runs in a scratch folder.
set -euo pipefail

repository=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
# shellcheck source=tests/support/drivers.sh
source "$repository/tests/support/drivers.sh"

# The path of each tool that with_tools found.
declare -A tools
while read -r name path; do
    # shellcheck disable=SC2034
    [[ -z $name ]] || tools[$name]=$path
done <<<"${FOUND_TOOLS:-}"

work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

fail() {
    echo "FAILED at line ${BASH_LINENO[-2]}: $*" >&2
    [[ ! -f $work/log ]] || cat "$work/log" >&2
    exit 1
}

# succeeds <command>..., fails <command>...: these keep the output for `says` and `omits`.
succeeds() { "$@" >"$work/log" 2>&1 || fail "$* failed"; }
fails() { ! "$@" >"$work/log" 2>&1 || fail "$* succeeded"; }

# says <pattern>, omits <pattern>
says() { grep -qE -- "$1" "$work/log" || fail "the output lacks: $1"; }
omits() { ! grep -qE -- "$1" "$work/log" || fail "the output has: $1"; }
