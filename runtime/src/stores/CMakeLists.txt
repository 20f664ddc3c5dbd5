target_sources(clembed_objects PRIVATE bundle_store.cpp cache.cpp pack_file.cpp)
