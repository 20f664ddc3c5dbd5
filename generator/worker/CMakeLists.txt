target_sources(clembed_generator_core PRIVATE launcher.cpp protocol.cpp worker.cpp)
