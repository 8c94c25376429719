jmm_library(repair)
target_link_libraries(jmm_repair PUBLIC jmm_program PRIVATE jmm_solver jmm_java)
