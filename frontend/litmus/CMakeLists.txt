jmm_library(litmus)
target_link_libraries(jmm_litmus PUBLIC jmm_program)
jmm_grammar(jmm_litmus Litmus)
