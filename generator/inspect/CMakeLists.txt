target_sources(clembed_generator_core PRIVATE inventory.cpp json.cpp summary.cpp table.cpp)
