jmm_tests(checker jmm_checker jmm_frontend jmm_litmus)
