_clembed_unity_group(clembed_objects build application_files.cpp file_tree.cpp header_search.cpp)
