jmm_library(program)
target_link_libraries(jmm_program PRIVATE UTFCPP)
