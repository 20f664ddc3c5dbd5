_clembed_load_sources(clembed_objects bundle_store.cpp cache.cpp)
target_sources(clembed_objects PRIVATE catalog_store.cpp pack_file.cpp)
