target_sources(
  clembed_generator_core
  PRIVATE byte_literal.cpp
          cpp_files.cpp
          host_arguments.cpp
          host_types.cpp
          identifiers.cpp
          typed_c.cpp
          typed_cpp.cpp
          typed_headers.cpp)
