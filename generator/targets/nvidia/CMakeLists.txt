target_sources(clembed_generator_core PRIVATE cuda_linker.cpp from_driver.cpp nvidia.cpp)
