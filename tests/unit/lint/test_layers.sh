#!/usr/bin/env bash
# .ci/layers passes a small sound tree, and names each kind of fault in it.
source "$(dirname "$0")/../../support/helpers.sh"
layers=$checkout/.ci/layers

mkdir -p docs runtime/src/{core/{model,includes,select},opencl} generator/backends/amd
printf 'add_subdirectory(src/%s)\n' core/{model,includes,select} opencl >runtime/CMakeLists.txt
printf 'add_subdirectory(%s)\n' backends/amd backends >generator/CMakeLists.txt
cat >docs/architecture.md <<'END'
| `runtime/src/` | job |
|---|---|
| `core/`, `opencl/` | |
| `core/model/`, `core/includes/`, `core/select/` | |

| `generator/` | job |
|---|---|
| `backends/` | It has `amd/`. |
END
echo '#include "core/includes/guards.hpp"' >runtime/src/core/includes/flatten.hpp
echo '#include "core/model/blob.hpp"' >runtime/src/core/includes/guards.hpp
printf '%s\n' '#include <CL/cl.h>' '// clFinish()' 'auto name = "getenv()";' >runtime/src/core/model/blob.hpp
echo '#include "core/includes/flatten.hpp"' >runtime/src/core/select/plan.hpp
printf '%s\n' '#include <fstream>' '#include "core/select/plan.hpp"' >runtime/src/opencl/api.hpp
echo '#include "opencl/api.hpp"' >generator/backends/amd/amd.hpp
echo '#include "backends/amd/amd.hpp"' | tee generator/backends/providers.hpp generator/main.cpp >/dev/null
succeeds "$layers" .

# finds <new file> <its line> <message>
finds() {
    mkdir -p "$(dirname "$1")"
    echo "$2" >"$1"
    fails "$layers" .
    has_line "^$1:.*$3"
    rm "$1"
}

finds runtime/src/core/model/a.cpp '#include "core/select/plan.hpp"' 'runtime/src/core/select, which is a later layer'
finds runtime/src/core/model/a.cpp '#include "../select/plan.hpp"' 'later layer'
finds runtime/src/core/select/a.cpp '#include <opencl/api.hpp>' 'later layer'
finds runtime/src/opencl/a.cpp '#include "backends/amd/amd.hpp"' 'generator/backends/amd, which is a later layer'
finds generator/backends/amd/a.cpp '#include "backends/providers.hpp"' 'later layer'
finds generator/extra/a.cpp '' 'its folder is no layer'
has_line '^generator/extra: no table of docs/architecture.md has a row'
finds runtime/src/core/select/a.cpp '#include "core/includes/guards.hpp"' 'private to the include resolver'
finds runtime/src/core/model/a.cpp '#include <filesystem>' 'may not include <filesystem>'
finds runtime/src/core/model/a.cpp 'auto home = std::getenv("HOME");' 'may not call getenv'
finds runtime/src/core/model/a.cpp 'int status = clFinish(queue);' 'may not call clFinish'
finds runtime/src/core/model/a.cpp 'int size = std::fprintf(stderr, "a");' 'may not call fprintf'

rm runtime/src/opencl/api.hpp
fails "$layers" .
has_line '^docs/architecture.md: it lists runtime/src/opencl,'
