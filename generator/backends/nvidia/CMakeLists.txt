target_sources(clembed_generator_core PRIVATE assembler.cpp blobs_of_ptx.cpp driver_cache.cpp every_gpu.cpp
                                              from_driver.cpp in_driver.cpp nvidia.cpp ptx_sources.cpp)
