target_sources(clembed_generator_core PRIVATE device_list.cpp launcher.cpp protocol.cpp worker.cpp)
