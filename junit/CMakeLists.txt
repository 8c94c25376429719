# The jar with @ModelCheck. It is laid out as a Maven repository, both here and where it is installed.

find_package(Java 17 REQUIRED COMPONENTS Development)
include(UseJava)
foreach(name junit-jupiter-api junit-platform-commons apiguardian-api opentest4j)
  find_jar(JAR_${name} ${name})
  if(NOT JAR_${name})
    message(WARNING "@ModelCheck is not built: ${name}.jar is missing. Install junit5, or set JAR_${name}.")
    return()
  endif()
  list(APPEND junit_jars ${JAR_${name}})
endforeach()

set(artifact jmmcheck/jmmcheck-junit/${PROJECT_VERSION}/jmmcheck-junit-${PROJECT_VERSION})
set(jar ${CMAKE_CURRENT_BINARY_DIR}/jmmcheck-junit.jar)
file(GLOB sources CONFIGURE_DEPENDS src/jmmcheck/junit/*.java)
list(JOIN junit_jars ":" class_path)
configure_file(pom.xml.in maven/${artifact}.pom @ONLY)
add_custom_command(
  OUTPUT ${jar}
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -g -proc:none -Xlint:all,-path
          "$<$<BOOL:${JMMCHECK_WERROR}>:-Werror>" --class-path ${class_path} -d classes ${sources}
  COMMAND ${Java_JAR_EXECUTABLE} --create --file ${jar} -C classes .
  COMMAND ${CMAKE_COMMAND} -E copy ${jar} maven/${artifact}.jar
  DEPENDS ${sources}
  COMMENT "Building jmmcheck-junit.jar"
  VERBATIM COMMAND_EXPAND_LISTS)
add_custom_target(jmmcheck-junit ALL DEPENDS ${jar})

install(FILES ${jar} DESTINATION ${CMAKE_INSTALL_DATADIR}/java)
install(DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/maven DESTINATION ${CMAKE_INSTALL_DATADIR}/jmmcheck)
