jmm_tests(examples jmm_solver jmm_java jmm_litmus jmm_program)
