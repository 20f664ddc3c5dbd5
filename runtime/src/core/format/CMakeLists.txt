target_sources(clembed_core PRIVATE container.cpp entries.cpp missing_recipe.cpp stored_sources.cpp)
