target_sources(clembed_generator_core PRIVATE inventory.cpp json.cpp recording_table.cpp summary.cpp table.cpp)
