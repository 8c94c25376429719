jmm_library(explorer)
target_link_libraries(jmm_explorer PUBLIC jmm_vm jmm_subject jmm_program jmm_process PRIVATE ROBIN_MAP)
