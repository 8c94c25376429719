jmm_tests(classes explorer_support jmm_solver)
