jmm_tests(frontend jmm_frontend jmm_checker)
