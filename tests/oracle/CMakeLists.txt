jmm_tests(oracle jmm_solver jmm_java jmm_program)
# Unlike other test code, the oracles do real work.
set_source_files_properties(jls.cpp machine.cpp races.cpp stepper.cpp PROPERTIES COMPILE_OPTIONS -O1)
