jmm_library(program)
target_link_libraries(jmm_program PUBLIC jmm_result PRIVATE UTFCPP)
