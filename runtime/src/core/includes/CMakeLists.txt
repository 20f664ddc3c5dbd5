_clembed_unity_group(
  clembed_core resolver
  flatten.cpp
  flatten_includes.cpp
  guards.cpp
  has_include.cpp
  include_graph.cpp
  language_check.cpp
  macro_expansion.cpp
  macro_table.cpp
  macro_tracker.cpp
  pragma_operators.cpp
  recipe_writer.cpp
  user_lines.cpp)
