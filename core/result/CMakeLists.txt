jmm_library(result)
target_link_libraries(jmm_result PRIVATE PCRE2 UTFCPP UTF8PROC)
