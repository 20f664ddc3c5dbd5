target_sources(clembed_generator_core PRIVATE assembler.cpp cuda_linker.cpp driver_cache.cpp every_gpu.cpp
                                              from_driver.cpp nvidia.cpp ptx_sources.cpp)
