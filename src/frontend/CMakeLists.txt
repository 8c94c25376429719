jmm_library(frontend)
target_link_libraries(jmm_frontend PUBLIC jmm_program PRIVATE UTFCPP)
jmm_grammar(jmm_frontend Java)

file(GLOB_RECURSE library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/*)
jmm_embed(jmm_frontend libraryFiles ${PROJECT_SOURCE_DIR}/library ${library})
