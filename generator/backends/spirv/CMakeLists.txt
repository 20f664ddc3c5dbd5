target_sources(clembed_generator_core PRIVATE portability.cpp spirv.cpp spirv_module.cpp translator_input.cpp)
