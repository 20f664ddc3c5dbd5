_clembed_unit(clembed_core load build_log.cpp recipe.cpp reserved_names.cpp vocabulary.cpp)
_clembed_unit(
  clembed_core resolver
  certainties.cpp
  conditions.cpp
  directives.cpp
  flatten.cpp
  flatten_includes.cpp
  guards.cpp
  has_include.cpp
  include_graph.cpp
  lexer.cpp
  macro_expansion.cpp
  macro_table.cpp
  pragma_operators.cpp
  preconditions.cpp
  recipe_writer.cpp
  source_words.cpp
  undefined_functions.cpp
  user_lines.cpp)
