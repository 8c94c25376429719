jmm_tests(repair jmm_cli jmm_repair jmm_engine)
