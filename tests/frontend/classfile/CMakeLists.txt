jmm_tests(classfile jmm_classfile jmm_process)
