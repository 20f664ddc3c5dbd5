# shellcheck shell=bash
# MinGW and Wine, for scripts that have sourced helpers.sh.

# shellcheck disable=SC2034
mingw=x86_64-w64-mingw32-g++-posix

# Fills WINDOWS_ROOT. The host's include folder as a whole would hide MinGW's C library.
prepare_windows_root() {
    local loader
    loader=$(compgen -G '/usr/lib/*/wine/x86_64-windows/opencl.dll') || skip Wine
    mkdir -p "$WINDOWS_ROOT"/{include,lib}
    ln -s /usr/include/{CL,xxhash.h} "$WINDOWS_ROOT/include"
    gendef - "$loader" >opencl.def 2>/dev/null
    x86_64-w64-mingw32-dlltool --input-def opencl.def --output-lib "$WINDOWS_ROOT/lib/libOpenCL.a"
}

start_wine() {
    export WINEPREFIX=${scratch:?}/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml='
    unset DISPLAY WAYLAND_DISPLAY
    trap 'wineserver --kill || true; wineserver --wait; remove_scratch' EXIT
    succeeds wineboot --init
}
