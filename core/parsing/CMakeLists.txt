jmm_library(parsing)
target_link_libraries(jmm_parsing PUBLIC jmm_result ANTLR)
