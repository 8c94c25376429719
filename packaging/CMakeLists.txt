# What is installed beside the program, and the Debian package that `cpack` makes of it all.

add_executable(describe describe.cpp)
target_link_libraries(describe PRIVATE jmm_cli jmm_process fmt::fmt)
jmm_warnings(describe)
foreach(template jmmcheck.1.in jmmcheck.bash jmmcheck.zsh)
  string(REGEX REPLACE "\\.in$" "" name ${template})
  add_custom_command(
    OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${name}
    COMMAND describe ${CMAKE_CURRENT_SOURCE_DIR}/${template} ${CMAKE_CURRENT_BINARY_DIR}/${name}
    DEPENDS describe ${CMAKE_CURRENT_SOURCE_DIR}/${template})
  list(APPEND described ${CMAKE_CURRENT_BINARY_DIR}/${name})
endforeach()
add_custom_target(manual ALL DEPENDS ${described})

install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jmmcheck.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${CMAKE_CURRENT_BINARY_DIR}/jmmcheck.bash
        DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME jmmcheck)
# Debian's zsh looks in another folder under /usr than under /usr/local.
install(CODE "
  set(folder site-functions)
  if(CMAKE_INSTALL_PREFIX MATCHES \"(^|/)usr$\")
    set(folder vendor-completions)
  endif()
  file(INSTALL \"${CMAKE_CURRENT_BINARY_DIR}/jmmcheck.zsh\" RENAME _jmmcheck
       DESTINATION \"\${CMAKE_INSTALL_PREFIX}/${CMAKE_INSTALL_DATADIR}/zsh/\${folder}\")")
install(FILES ../README.md ../CHANGELOG.md ../CONTRIBUTING.md DESTINATION ${CMAKE_INSTALL_DOCDIR})
install(FILES ../LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} RENAME copyright)
install(DIRECTORY ../docs ../examples ../models DESTINATION ${CMAKE_INSTALL_DOCDIR})

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The jmmcheck authors")
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Lists every outcome of a program under sequential consistency, x86-TSO, Armv8
and the Java memory model, explains each violation, proposes repairs, and
compares the models with runs on real hardware.")
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# The explorer and --run jvm need the JDK.
set(CPACK_DEBIAN_PACKAGE_DEPENDS "openjdk-17-jdk-headless | openjdk-21-jdk-headless | openjdk-25-jdk-headless")
# For --run native and --html.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "g++ | c++-compiler, graphviz")
include(CPack)
