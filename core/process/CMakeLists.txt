jmm_library(process)
target_link_libraries(jmm_process PUBLIC jmm_result PRIVATE UTFCPP)
