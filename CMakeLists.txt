cmake_minimum_required(VERSION 3.22)
project(jmmcheck VERSION 0.3.0 LANGUAGES CXX
        DESCRIPTION "Exhaustive model checker for small concurrent Java programs")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

option(JMMCHECK_WERROR "Treat compiler warnings as errors" OFF)
option(JMMCHECK_UNITY "Compile each folder as one file: a faster first build, and slower rebuilds" ON)
option(BUILD_TESTING "Build the tests" ON)
set(JMMCHECK_TEST_LEVEL 0 CACHE STRING "The level of optimisation for test code")

include(GNUInstallDirs)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

jmm_folders(core/* frontend/* checker/* runner repair report cli junit packaging)

if(BUILD_TESTING)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
  jmm_folders(tests/* tests/*/*)
endif()
