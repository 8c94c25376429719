jmm_tests(report jmm_report)
