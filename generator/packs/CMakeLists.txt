target_sources(clembed_generator_core PRIVATE compression.cpp container_builder.cpp entry_index.cpp neighbours.cpp)
