jmm_tests(runner jmm_runner)
