target_sources(clembed_generator_core PRIVATE spirv.cpp spirv_module.cpp)
