target_sources(
  clembed_objects
  PRIVATE blobs.cpp
          device_group.cpp
          host_api.cpp
          library_headers.cpp
          link.cpp
          load.cpp
          load_all.cpp
          load_for_devices.cpp
          program.cpp
          request.cpp
          search.cpp
          text.cpp)
