jmm_library(syntax)
target_link_libraries(jmm_syntax PUBLIC jmm_program PRIVATE UTFCPP)
jmm_grammar(jmm_syntax Java)
