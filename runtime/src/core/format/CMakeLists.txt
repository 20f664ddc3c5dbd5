target_sources(clembed_core PRIVATE container.cpp entries.cpp stored_sources.cpp)
