jmm_tests(examples jmm_checker jmm_frontend jmm_litmus jmm_program)
