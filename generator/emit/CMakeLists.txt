target_sources(clembed_generator_core PRIVATE byte_literal.cpp cpp_files.cpp)
