jmm_tests(litmus jmm_litmus jmm_checker jmm_frontend)
