jmm_tests(examples jmm_engine jmm_java jmm_litmus jmm_program)
