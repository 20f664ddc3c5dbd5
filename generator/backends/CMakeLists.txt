target_sources(clembed_generator_core PRIVATE providers.cpp toolchain.cpp)
