jmm_tests(program jmm_program)
