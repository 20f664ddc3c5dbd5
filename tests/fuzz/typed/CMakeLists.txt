clembed_script_test(layouts.pocl pocl 1 10)
clembed_script_test(layouts.intel intel 2 25)
clembed_script_test(layouts.oclgrind oclgrind 3 25)
