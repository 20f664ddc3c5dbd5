#!/usr/bin/env bash
# A host that only calls load() links no lexer and no include resolver, even where the linker drops no section.
#
#   load_only.sh <a host that only calls load> <a host that also calls link>
set -euo pipefail

only_load=$(nm --demangle "$1")
whole=$(nm --demangle "$2")

[[ $only_load == *clembed::load\(* ]] || { echo "nm finds no load() in $1" && exit 1; }
for part in Lexer:: tokenize scan_directives IncludeGraph:: Flattener::; do
    [[ $whole == *clembed::core::$part* ]] || { echo "nm finds no $part in $2: has it been renamed?" && exit 1; }
    [[ $only_load != *clembed::core::$part* ]] || { echo "a host that only loads links $part" && exit 1; }
done
