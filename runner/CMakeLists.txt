jmm_library(runner)
target_link_libraries(jmm_runner PUBLIC jmm_program jmm_process PRIVATE jmm_subject UTFCPP nlohmann_json::nlohmann_json)

file(GLOB_RECURSE harness_files CONFIGURE_DEPENDS embedded/*)
jmm_embed(jmm_runner harnessFiles ${PROJECT_SOURCE_DIR} ${harness_files}
          ${PROJECT_SOURCE_DIR}/core/program/arithmetic.hpp)
