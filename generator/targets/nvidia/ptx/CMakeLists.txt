target_sources(clembed_generator_core PRIVATE options.cpp ptx.cpp)
