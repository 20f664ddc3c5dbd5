target_sources(clembed_generator_core PRIVATE backend.cpp consulted_macros.cpp diagnostics.cpp tools.cpp)
