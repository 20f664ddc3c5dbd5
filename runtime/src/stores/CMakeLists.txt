target_sources(clembed_objects PRIVATE bundle_store.cpp cache.cpp catalog_store.cpp pack_file.cpp)
