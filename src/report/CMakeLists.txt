jmm_library(report)
target_link_libraries(jmm_report PUBLIC jmm_program PRIVATE nlohmann_json::nlohmann_json UTFCPP)
