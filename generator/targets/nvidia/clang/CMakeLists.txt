target_sources(clembed_generator_core PRIVATE built_ins.cpp from_clang.cpp)
