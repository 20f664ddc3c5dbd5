_clembed_unit(clembed_core load build_log.cpp recipe.cpp reserved_names.cpp vocabulary.cpp)
_clembed_unit(clembed_core resolver conditions.cpp directives.cpp lexer.cpp source_words.cpp undefined_functions.cpp)
