#!/usr/bin/env bash
# The check finds each kind of fault, and passes what is right.
source "$(dirname "$0")/../../support/helpers.sh"
check_pages=$checkout/tests/unit/docs/check_pages

printf '%s\n' 'void f() {' '    if (a)' '        b();' '' '    c();' '}' >f.cpp
cat >page.md <<'PAGE'
# The `first` heading
[file](f.cpp), [heading](page.md#the-first-heading), [site](https://example.org/x), `code[0](x)`
<!-- from: f.cpp -->
```cpp
if (a)
    b();

c();
```
<!-- from: f.cpp -->
```cpp
if (a)
b();
```
```cmake
project([x](y))
```
<!-- from: gone.cpp -->
```c
c();
```
<!-- from: f.cpp -->
[file](gone.md) and [heading](#second)
```sh
PAGE

status=0
"$check_pages" . page.md >report || status=$?
diff - report <<'REPORT'
page.md:11: this block is not an excerpt of f.cpp
page.md:15: a cmake block needs <!-- from: <path> --> before it
page.md:19: there is no file gone.cpp
page.md:23: a fenced block must follow <!-- from: f.cpp -->
page.md:23: the link gone.md leads nowhere
page.md:23: the link #second names no heading
page.md:24: this block is never closed
1 pages, 7 problems
REPORT
((status == 1))
