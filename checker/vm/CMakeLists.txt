jmm_library(vm)
target_link_libraries(jmm_vm PUBLIC jmm_classfile PRIVATE XXHASH)

find_package(Java 17 REQUIRED COMPONENTS Development)
file(GLOB sources CONFIGURE_DEPENDS java/jmmcheck/vm/*.java)
add_custom_command(
  OUTPUT classes.stamp
  COMMAND ${CMAKE_COMMAND} -E rm -rf classes
  COMMAND ${Java_JAVAC_EXECUTABLE} --release 17 -g -XDstringConcat=inline -Xlint:all
          "$<$<BOOL:${JMMCHECK_WERROR}>:-Werror>" -d classes ${sources}
  COMMAND ${CMAKE_COMMAND} -E touch classes.stamp
  DEPENDS ${sources}
  COMMENT "Compiling the machine's own classes"
  VERBATIM COMMAND_EXPAND_LISTS)
jmm_embed(jmm_vm vmClasses ${CMAKE_CURRENT_BINARY_DIR}/classes ${CMAKE_CURRENT_BINARY_DIR}/classes.stamp)
