jmm_tests(solver jmm_solver jmm_java jmm_litmus)
