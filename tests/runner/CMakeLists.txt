jmm_tests(runner jmm_runner jmm_frontend jmm_checker)
