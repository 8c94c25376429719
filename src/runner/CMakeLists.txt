jmm_library(runner)
target_link_libraries(jmm_runner PUBLIC jmm_program PRIVATE jmm_frontend UTFCPP)

file(GLOB_RECURSE harness_files CONFIGURE_DEPENDS embedded/*)
jmm_embed(jmm_runner harnessFiles ${PROJECT_SOURCE_DIR}/src ${harness_files}
          ${PROJECT_SOURCE_DIR}/src/program/arithmetic.hpp)
