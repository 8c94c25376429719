jmm_tests(repair jmm_repair jmm_checker jmm_frontend)
