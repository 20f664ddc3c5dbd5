target_sources(clembed_generator_core PRIVATE built_ins.cpp cuda_linker.cpp from_clang.cpp from_driver.cpp ptx.cpp)
