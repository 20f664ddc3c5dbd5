#!/usr/bin/env bash
# A build cache on a disk that fills up in the middle of an entry costs a note, and keeps no part of that entry.
source "$(dirname "$0")/../../support/helpers.sh"

need_compilers amd
mkdir disk
namespaces=(--mount)
((EUID == 0)) || namespaces+=(--map-root-user)

# on_small_disk <command>...: runs it while `disk` has room for 4 KB, and then lists the files there in `left`.
on_small_disk() {
    # shellcheck disable=SC2016 # The inner shell expands it.
    unshare "${namespaces[@]}" \
        sh -c 'mount -t tmpfs -o size=4k none disk && "$@" && find disk -type f -size +0 >left' - "$@"
}
on_small_disk true || skip 'mount namespaces, in which to mount a small disk'

kernel k.cl 7
command=(clembed compile --namespace n --name k --source k.cl --devices amd:all --required)
succeeds "${command[@]}" --cpp plain.cpp --pack plain.clpack
succeeds on_small_disk "${command[@]}" --cpp k.cpp --pack k.clpack --build-cache disk/cache
says_once 'a result is not kept in the build cache'
says 'No space left on device'
succeeds cmp plain.clpack k.clpack
prints '' cat left
