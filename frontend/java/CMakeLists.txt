add_subdirectory(syntax)

jmm_library(java)
get_target_property(sources jmm_java SOURCES)
list(FILTER sources EXCLUDE REGEX "/java/syntax/[^/]*$")
set_target_properties(jmm_java PROPERTIES SOURCES "${sources}")
target_link_libraries(jmm_java PUBLIC jmm_program jmm_syntax jmm_subject PRIVATE UTFCPP)

file(GLOB_RECURSE library CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/library/*)
jmm_embed(jmm_java libraryFiles ${PROJECT_SOURCE_DIR}/library ${library})
