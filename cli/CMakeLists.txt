jmm_library(cli)
target_link_libraries(jmm_cli PUBLIC jmm_program PRIVATE jmm_engine jmm_litmus jmm_repair jmm_report
                                                 jmm_process jmm_runner CLI11::CLI11 Threads::Threads)
set_source_files_properties(options.cpp PROPERTIES COMPILE_DEFINITIONS JMMCHECK_VERSION="${PROJECT_VERSION}")

add_executable(jmmcheck main.cpp heap.cpp)
# The sanitizers bring their own allocator.
if(NOT CMAKE_BUILD_TYPE STREQUAL Sanitized)
  target_link_libraries(jmmcheck PRIVATE MIMALLOC)
  target_compile_definitions(jmmcheck PRIVATE JMMCHECK_MIMALLOC)
endif()
target_link_libraries(jmmcheck PRIVATE jmm_cli)
set_target_properties(jmmcheck PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR} INSTALL_RPATH_USE_LINK_PATH ON)
jmm_warnings(jmmcheck)
install(TARGETS jmmcheck)
