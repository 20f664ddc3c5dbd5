#!/usr/bin/env bash
# no_static_initialisers.sh <library>...: the runtime runs no code before main(), so static constructors can use it.
set -euo pipefail

sections=$(readelf --section-headers --wide "$@")
grep -q ' \.text' <<<"$sections"
if grep -E '^File:|\.(preinit_array|init_array|ctors)' <<<"$sections" | grep -B1 -v '^File:'; then
    echo "FAILED: these objects have static initialisers" >&2
    exit 1
fi
