jmm_tests(runner jmm_runner jmm_java jmm_litmus jmm_solver)
