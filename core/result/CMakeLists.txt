jmm_library(result)
target_link_libraries(jmm_result PRIVATE UTFCPP UTF8PROC)
