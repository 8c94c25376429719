jmm_tests(cli jmm_cli jmm_runner nlohmann_json::nlohmann_json PUGIXML)
target_compile_definitions(cli_tests PRIVATE JMMCHECK_BINARY="$<TARGET_FILE:jmmcheck>")
add_dependencies(cli_tests jmmcheck)
