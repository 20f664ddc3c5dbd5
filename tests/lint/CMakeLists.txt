clembed_test(lint.layers COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_layers")
clembed_test(lint.includes COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/test_includes")
