jmm_tests(vm explorer_support)
target_sources(vm_tests PRIVATE ../../runner/java_generator.cpp)
