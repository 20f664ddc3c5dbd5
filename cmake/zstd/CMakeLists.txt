# The search for zstd. It has a directory of its own, since imported targets are visible only in the directory that
# finds them. So those of zstd's package cannot collide with targets that the project makes later.
include(../package_folders.cmake)

_clembed_package_folders(folders zstd libzstd zstd::libzstd_static zstd::libzstd_shared)
find_path(CLEMBED_ZSTD_INCLUDE_DIR zstd.h HINTS ${folders} DOC "The folder of zstd.h")
# The static library first: a shipped executable then needs no zstd.
find_library(CLEMBED_ZSTD_LIBRARY NAMES libzstd.a zstd_static zstd HINTS ${folders} DOC "The zstd library")
