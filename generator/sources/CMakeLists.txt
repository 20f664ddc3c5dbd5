target_sources(
  clembed_generator_core
  PRIVATE disk_files.cpp
          encoding.cpp
          host_string.cpp
          raw_string.cpp
          source_inputs.cpp
          store_unit.cpp
          unit_entries.cpp)
