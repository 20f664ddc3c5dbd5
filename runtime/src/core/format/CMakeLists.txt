_clembed_load_sources(clembed_core container.cpp entries.cpp recording.cpp stored_sources.cpp unpacker.cpp)
target_sources(clembed_core PRIVATE missing_recipe.cpp run_time_text.cpp)
