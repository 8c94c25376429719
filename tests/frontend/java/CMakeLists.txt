jmm_tests(java jmm_java jmm_solver)
