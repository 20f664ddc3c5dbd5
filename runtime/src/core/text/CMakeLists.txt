target_sources(
  clembed_core
  PRIVATE build_log.cpp
          certainties.cpp
          directives.cpp
          flatten.cpp
          include_graph.cpp
          lexer.cpp
          macro_expansion.cpp
          reserved_names.cpp
          undefined_functions.cpp
          vocabulary.cpp)
