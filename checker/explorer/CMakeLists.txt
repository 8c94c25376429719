jmm_library(explorer)
target_link_libraries(jmm_explorer PUBLIC jmm_vm jmm_subject jmm_program PRIVATE ROBIN_MAP)
