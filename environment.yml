# The build tools and libraries from conda-forge. See docs/installing.md.
name: jmmcheck
channels:
  - conda-forge
  - nodefaults
dependencies:
  - cxx-compiler
  - cmake >=3.22
  - ninja
  - antlr 4.13.*
  - antlr-cpp-runtime 4.13.*
  - libz3
  - cli11
  - fmt
  - nlohmann_json
  - utfcpp
  - libutf8proc
  - pugixml
  # From version 2 on this is minizip-ng, which lets some damaged entries pass.
  - minizip 1.*
  - zlib
  - xxhash
  - mimalloc
  - tsl_robin_map
  # antlr-cpp-runtime installs the headers and CMake files of GoogleTest 1.11 over those of any other version.
  - gtest 1.11.*
  - gmock 1.11.*
  - pcre2
  - openjdk 17.*
  - graphviz
