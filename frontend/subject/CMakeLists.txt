jmm_library(subject)
target_link_libraries(jmm_subject PUBLIC jmm_classfile jmm_syntax PRIVATE jmm_process UTFCPP)

# The driver of javac is compiled here, so that a check need not wait for that.
find_package(Java 17 REQUIRED COMPONENTS Development)
set(packages api code parser tree util)
list(TRANSFORM packages PREPEND jdk.compiler/com.sun.tools.javac.)
list(JOIN packages " \n " exports)
file(CONFIGURE OUTPUT manifest CONTENT "Main-Class: jmmcheck.javac.Main\nAdd-Exports: ${exports}\n")
list(TRANSFORM packages REPLACE ".+" "--add-exports=\\0=ALL-UNNAMED")
file(GLOB driver CONFIGURE_DEPENDS embedded/jmmcheck/javac/*.java)
add_custom_command(
  OUTPUT javac.jar
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} -source 17 -target 17 -encoding UTF-8 -XDstringConcat=inline -Xlint:all,-options
          "$<$<BOOL:${JMMCHECK_WERROR}>:-Werror>" ${packages} -d classes ${driver}
  COMMAND ${Java_JAR_EXECUTABLE} --create --no-compress --file javac.jar --manifest manifest -C classes .
  DEPENDS ${driver} ${CMAKE_CURRENT_BINARY_DIR}/manifest
  COMMENT "Compiling the driver of javac"
  VERBATIM COMMAND_EXPAND_LISTS)
jmm_embed(jmm_subject javacFiles ${CMAKE_CURRENT_BINARY_DIR} ${CMAKE_CURRENT_BINARY_DIR}/javac.jar)
