jmm_tests(subject jmm_subject jmm_java jmm_process)
