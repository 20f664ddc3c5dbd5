target_sources(clembed_generator_core PRIVATE module.cpp syntax.cpp types.cpp)
