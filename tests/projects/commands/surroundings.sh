#!/usr/bin/env bash
# What the generator says, and leaves behind, when it meets limits, signals and tools that fail.
source "$(dirname "$0")/../../support/helpers.sh"

use_faulty_driver
kernel k.cl 1

TMPDIR=$PWD/absent fails compile
says TMPDIR "$PWD/absent"

# A tool inherits none of the generator's state, such as blocked signals. This ocloc notes what it got, and fails.
cat >ocloc <<SCRIPT
#!/usr/bin/env bash
{
    grep -E '^Sig(Blk|Ign)' /proc/self/status
    echo "options: \$CCC_OVERRIDE_OPTIONS\$CPATH\$InjectApiBuildOptions."
    echo "output: \$(readlink /proc/\$\$/fd/2)"
    echo "temporary: \$(mktemp)"
} >>"$PWD/noted"
echo 'the tool has failed'
exit 3
SCRIPT
chmod +x ocloc
with_tool=(clembed compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack --devices intel:tgllp
    --tool ocloc=ocloc --required)
fails "${with_tool[@]}"
says 'the tool has failed'
cp "$output" usual_output
: >noted
fails env --ignore-signal=CHLD,PIPE,USR1 --block-signal=USR2,ALRM CCC_OVERRIDE_OPTIONS=+-w CPATH=. \
    InjectApiBuildOptions=-w "${with_tool[@]}"
cmp -s usual_output "$output" || fail "it differs from: $(cat usual_output)"
succeeds cat noted
says 'options: .' "output: $TMPDIR/clembed-" "temporary: $TMPDIR/clembed-"
fails grep -E '^Sig.*[1-9a-f][0-9a-f]*$' noted
prints '' ls -A "$TMPDIR"
CLEMBED_FAULT_CRASH=clBuildProgram fails env --ignore-signal=CHLD clembed compile --namespace n --name k --source k.cl \
    --cpp k.cpp --pack k.clpack
says 'crashed (signal 11)'
compile --required <&- >&- 2>&- || fail 'it fails without its standard streams'

# Each level doubles the text, up to 128 MiB, which is within the limit.
write level0.h "int $(printf 'x%.0s' {1..4090});"
for ((level = 1; level <= 15; level++)); do
    write level$level.h "#include \"level$((level - 1)).h\"" "#include \"level$((level - 1)).h\""
done
kernel big.cl 1 '#include "level15.h"'
in_48_mib() (
    ulimit -v 49152
    "$@"
)
fails in_48_mib clembed compile --namespace n --name large --source big.cl --cpp k.cpp --pack k.clpack
says "big.cl (as large): memory ran out"

# With job control, a command in the background does not ignore SIGINT.
set -m
for signal in INT TERM; do
    : >calls
    CLEMBED_FAULT_HANG=clBuildProgram CLEMBED_FAULT_LOG=$PWD/calls \
        clembed compile --namespace n --name k --source k.cl --cpp k.cpp --pack k.clpack >"$output" 2>&1 &
    until grep -q clBuildProgram calls; do
        kill -0 $! || fail "the driver was never asked to build"
        sleep 0.05
    done
    [[ -n $(ls -A "$TMPDIR") ]] || fail "the build has no folder to remove"
    kill -$signal $!
    status=0
    trap : INT # Bash would take its child's death by SIGINT for its own.
    wait $! || status=$?
    [[ $(kill -l $status) == "$signal" ]] || fail "the status is $status"
    is_silent
    [[ -z $(ls -A "$TMPDIR") && ! -e k.cpp ]] || fail "SIG$signal left files: $(ls -A "$TMPDIR")"
done
