function(jmm_warnings target)
  target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers
                                           $<$<BOOL:${JMMCHECK_WERROR}>:-Werror>)
endfunction()

# jmm_folders(PATTERN...): adds each matching folder that has a CMakeLists.txt.
function(jmm_folders)
  list(TRANSFORM ARGN APPEND /CMakeLists.txt)
  file(GLOB lists CONFIGURE_DEPENDS ${ARGN})
  foreach(list_file IN LISTS lists)
    cmake_path(GET list_file PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

# jmm_unite(TARGET SOURCE...): in a unity build, compiles the sources of each folder as one file.
function(jmm_unite target)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${JMMCHECK_UNITY} UNITY_BUILD_MODE GROUP)
  foreach(source IN LISTS ARGN)
    cmake_path(GET source PARENT_PATH folder)
    cmake_path(GET folder FILENAME group)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
  endforeach()
endfunction()

# jmm_library(NAME): the library jmm_NAME, made of every .cpp file under the current folder.
function(jmm_library name)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/(cli/(main|heap)\\.cpp|embedded/.*)$")
  add_library(jmm_${name} STATIC ${sources})
  target_include_directories(jmm_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(jmm_${name} PRIVATE fmt::fmt)
  jmm_warnings(jmm_${name})
  jmm_unite(jmm_${name} ${sources})
endfunction()

# jmm_tests(NAME LIBRARY...): a GoogleTest program made of every .cpp file in the current folder.
function(jmm_tests name)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  add_executable(${name}_tests ${sources})
  target_include_directories(${name}_tests PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name}_tests PRIVATE ${ARGN} fmt::fmt GTest::gmock GTest::gtest_main)
  target_compile_definitions(${name}_tests PRIVATE JMMCHECK_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
  # Test code compiles three times as fast without optimisation. The linker then also takes its slow copies of
  # shared templates, so long runs of random programs want JMMCHECK_TEST_LEVEL=2.
  target_compile_options(${name}_tests PRIVATE -O${JMMCHECK_TEST_LEVEL})
  jmm_warnings(${name}_tests)
  jmm_unite(${name}_tests ${sources})
  gtest_discover_tests(${name}_tests TEST_PREFIX ${name}. DISCOVERY_MODE PRE_TEST)
endfunction()

# jmm_grammar(TARGET NAME): generates grammar/NAME.g4 as NAMELexer.h and NAMEParser.h, in namespace
# jmm::grammar, for TARGET's private use.
function(jmm_grammar target name)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${name})
  set(sources ${out}/${name}Lexer.cpp ${out}/${name}Parser.cpp)
  add_custom_command(
    OUTPUT ${sources} ${out}/${name}Lexer.h ${out}/${name}Parser.h
    COMMAND ${ANTLR_TOOL} -Dlanguage=Cpp -encoding UTF-8 -Werror -no-listener -package jmm::grammar -o ${out} ${name}.g4
    WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}/grammar
    DEPENDS ${PROJECT_SOURCE_DIR}/grammar/${name}.g4
    COMMENT "Generating the ${name} parser")
  add_library(grammar_${name} STATIC ${sources})
  target_include_directories(grammar_${name} SYSTEM PUBLIC ${out})
  target_link_libraries(grammar_${name} PUBLIC ANTLR)
  # ANTLR 4.7 writes u8"" literals where the runtime takes char.
  target_compile_options(grammar_${name} PRIVATE -w -fno-char8_t)
  target_link_libraries(${target} PRIVATE grammar_${name} jmm_parsing)
endfunction()

# jmm_embed(TARGET FUNCTION BASE FILE...): defines `std::span<const EmbeddedFile> jmm::FUNCTION()`
# (see core/result/embedded.hpp), which lists each FILE by its path relative to BASE. A FILE named *.stamp
# stands for all that the command which touches it has put into BASE.
function(jmm_embed target function base)
  set(out ${CMAKE_CURRENT_BINARY_DIR}/${function}.cpp)
  add_custom_command(
    OUTPUT ${out}
    COMMAND ${CMAKE_COMMAND} -DOUT=${out} -DFUNCTION=${function} -DBASE=${base} "-DFILES=${ARGN}"
            -P ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    DEPENDS ${ARGN} ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake
    COMMENT "Embedding ${function}"
    VERBATIM)
  target_sources(${target} PRIVATE ${out})
  set_source_files_properties(${out} PROPERTIES COMPILE_OPTIONS -Wno-overlength-strings)
endfunction()
