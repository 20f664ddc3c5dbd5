_clembed_unit(
  clembed_core resolver
  certainties.cpp
  flatten.cpp
  flatten_includes.cpp
  guards.cpp
  has_include.cpp
  include_graph.cpp
  macro_expansion.cpp
  macro_table.cpp
  pragma_operators.cpp
  preconditions.cpp
  recipe_writer.cpp
  user_lines.cpp)
