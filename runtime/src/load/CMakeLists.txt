_clembed_unity_group(clembed_objects load blobs.cpp checked_build.cpp host_api.cpp load.cpp program.cpp
                     recorder.cpp request.cpp search.cpp)
_clembed_unity_group(clembed_objects load_all load_all.cpp lookahead.cpp)
_clembed_unity_group(clembed_objects build application_text.cpp build.cpp text_search.cpp)
_clembed_unity_group(clembed_objects link library_headers.cpp link.cpp)
target_sources(clembed_objects PRIVATE kernel.cpp)
