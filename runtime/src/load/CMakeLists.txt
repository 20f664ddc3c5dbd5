_clembed_unit(clembed_objects load blobs.cpp host_api.cpp load.cpp program.cpp request.cpp search.cpp)
_clembed_unit(clembed_objects load_all load_all.cpp lookahead.cpp)
_clembed_unit(clembed_objects build device_group.cpp load_for_devices.cpp text.cpp)
_clembed_unit(clembed_objects link library_headers.cpp link.cpp)
