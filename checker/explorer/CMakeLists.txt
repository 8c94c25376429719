jmm_library(explorer)
target_link_libraries(jmm_explorer PUBLIC jmm_vm jmm_subject PRIVATE jmm_program ROBIN_MAP)
