jmm_tests(repair jmm_repair jmm_solver jmm_java)
