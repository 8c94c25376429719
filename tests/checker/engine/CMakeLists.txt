jmm_tests(engine jmm_engine jmm_process)
