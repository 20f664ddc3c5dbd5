_clembed_unity_group(clembed_core load build_log.cpp plain_text.cpp recipe.cpp reserved_names.cpp vocabulary.cpp)
_clembed_unity_group(clembed_core resolver conditions.cpp directives.cpp lexer.cpp source_words.cpp undefined_functions.cpp)
