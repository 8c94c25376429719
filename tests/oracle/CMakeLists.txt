jmm_tests(oracle jmm_solver jmm_java jmm_program)
# Unlike other test code, the oracles do real work.
set_source_files_properties(jls.cpp machine.cpp races.cpp stepper.cpp PROPERTIES COMPILE_OPTIONS -O1)
# The oracles have a Mode, a Fence and so on of their own.
set_target_properties(oracle_tests PROPERTIES UNITY_BUILD OFF)
