_clembed_unity_group(clembed_objects load bundle_store.cpp cache.cpp cache_folder.cpp)
_clembed_unity_group(clembed_objects build catalog_store.cpp pack_file.cpp served_pack.cpp)
