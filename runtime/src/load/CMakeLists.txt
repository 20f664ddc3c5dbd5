_clembed_load_sources(
  clembed_objects
  blobs.cpp
  host_api.cpp
  load.cpp
  program.cpp
  request.cpp
  search.cpp)
target_sources(clembed_objects PRIVATE device_group.cpp library_headers.cpp link.cpp load_all.cpp load_for_devices.cpp
                                       lookahead.cpp text.cpp)
