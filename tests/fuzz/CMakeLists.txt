# Always compiled, so that it stays up to date. scripts/fuzz builds it with clang and libFuzzer.
add_library(fuzz_entry OBJECT fuzz.cpp)
target_link_libraries(fuzz_entry PUBLIC jmm_solver jmm_explorer jmm_java jmm_litmus jmm_program jmm_runner)
target_compile_definitions(fuzz_entry PRIVATE JMMCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
jmm_warnings(fuzz_entry)

if(CMAKE_CXX_FLAGS MATCHES "fuzzer-no-link")
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE fuzz_entry -fsanitize=fuzzer)
endif()
