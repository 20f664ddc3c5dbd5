target_sources(clembed_generator_core PRIVATE assembly.cpp options.cpp ptx.cpp)
