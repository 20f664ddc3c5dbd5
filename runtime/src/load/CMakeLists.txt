target_sources(
  clembed_objects
  PRIVATE host_api.cpp
          library_headers.cpp
          link.cpp
          load.cpp
          load_all.cpp
          program.cpp
          request.cpp
          search.cpp)
