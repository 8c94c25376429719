add_library(explorer_support STATIC support/support.cpp)
target_link_libraries(explorer_support PUBLIC jmm_explorer jmm_process jmm_solver PRIVATE fmt::fmt GTest::gmock)
target_compile_definitions(explorer_support PRIVATE JMMCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
target_compile_options(explorer_support PRIVATE -O${JMMCHECK_TEST_LEVEL})
jmm_warnings(explorer_support)

jmm_tests(explorer explorer_support jmm_solver jmm_java)
target_sources(explorer_tests PRIVATE ../../oracle/ast.cpp ../../oracle/generator.cpp)
