jmm_tests(litmus jmm_litmus jmm_checker $<TARGET_NAME_IF_EXISTS:jmm_frontend>)
