jmm_library(java)
target_link_libraries(jmm_java PUBLIC jmm_program PRIVATE UTFCPP)
jmm_grammar(jmm_java Java)

file(GLOB_RECURSE library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/*)
jmm_embed(jmm_java libraryFiles ${PROJECT_SOURCE_DIR}/library ${library})
