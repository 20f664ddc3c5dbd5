target_sources(clembed_generator_core PRIVATE amd.cpp code_objects.cpp)
