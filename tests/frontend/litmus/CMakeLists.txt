jmm_tests(litmus jmm_litmus jmm_solver jmm_java)
