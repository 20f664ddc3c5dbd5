target_sources(clembed_generator_core PRIVATE compiler_environment.cpp device_list.cpp group_sizes.cpp launcher.cpp
                                              protocol.cpp worker.cpp)
