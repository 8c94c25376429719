jmm_library(report)
target_link_libraries(jmm_report PUBLIC jmm_program PRIVATE nlohmann_json::nlohmann_json PUGIXML UTFCPP)

file(GLOB page_files CONFIGURE_DEPENDS embedded/*)
jmm_embed(jmm_report pageFiles ${CMAKE_CURRENT_SOURCE_DIR}/embedded ${page_files})
