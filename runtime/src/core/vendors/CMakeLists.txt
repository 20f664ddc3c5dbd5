target_sources(clembed_core PRIVATE vendors.cpp)
