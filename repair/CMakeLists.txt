jmm_library(repair)
target_link_libraries(jmm_repair PUBLIC jmm_result PRIVATE jmm_java)
