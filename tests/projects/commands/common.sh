# shellcheck shell=bash
# What these scripts add to the consumer tests' helpers.
# shellcheck source=tests/support/helpers.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../support/helpers.sh"

# compile <flag>...: builds k.cl. The blobs are in k.cpp.
compile() {
    clembed compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack "$@"
}

# need_tools <tool of the offline compilers>...
need_tools() {
    local found tool
    found=$(clembed tools)
    for tool in "$@"; do grep -qE "^$tool +/" <<<"$found" || skip "the tool $tool"; done
}

is_silent() {
    [[ ! -s $output ]] || fail "it prints something"
}
