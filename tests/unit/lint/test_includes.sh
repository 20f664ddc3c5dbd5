#!/usr/bin/env bash
# .ci/includes follows the project's own headers, and trusts no standard header to bring another.
source "$(dirname "$0")/../../support/helpers.sh"

printf '%s\n' '#include <vector>' '#include "own.hpp"' >own.hpp

# check <line>...
check() {
    printf '%s\n' '#include "own.hpp"' "$@" >a.cpp
    "$checkout/.ci/includes" a.cpp
}

succeeds check 'std::vector<int> a; // std::sort' 'auto b = "std::sort";' '#define CALL(name) std::name()'
succeeds check '#include <algorithm>' 'std::sort(a.begin(), a.end());'
fails check '#include <string>' 'std::sort(a.begin(), a.end());'
has_line '^a.cpp:3: std::sort needs #include <algorithm>'
fails check '#include <cstdio>' 'std::remove(a.begin(), a.end(), 0);'
has_line '<algorithm>'
fails check 'std::absent a;'
has_line 'std::absent is unknown'
