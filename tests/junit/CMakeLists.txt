if(TARGET jmmcheck-junit)
  jmm_tests(junit jmm_process nlohmann_json::nlohmann_json PUGIXML)
  target_compile_definitions(junit_tests PRIVATE JMMCHECK_BINARY="$<TARGET_FILE:jmmcheck>"
                                                 JMMCHECK_JUNIT_JAR="${PROJECT_BINARY_DIR}/junit/jmmcheck-junit.jar")
  add_dependencies(junit_tests jmmcheck jmmcheck-junit)
endif()
