jmm_library(litmus)
target_link_libraries(jmm_litmus PUBLIC jmm_program PRIVATE UTFCPP)
jmm_grammar(jmm_litmus Litmus)
# Each instruction set has helpers of the same names.
set_source_files_properties(power.cpp riscv.cpp x86.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
