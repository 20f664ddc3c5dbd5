target_sources(
  clembed_generator_core
  PRIVATE process_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp
          foreground_$<IF:$<BOOL:${WIN32}>,windows,posix>.cpp
          cleanup.cpp
          cores.cpp
          fill.cpp
          messages.cpp
          outputs.cpp
          process.cpp
          shared_libraries.cpp)
