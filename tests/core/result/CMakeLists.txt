jmm_tests(result jmm_result)
