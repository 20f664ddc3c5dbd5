target_sources(clembed_generator_core PRIVATE addresses.cpp assembly.cpp options.cpp ptx.cpp)
