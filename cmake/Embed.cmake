# Script behind jmm_embed: writes FILES into the C++ source OUT.
if(FILES MATCHES "\\.stamp$")
  file(GLOB_RECURSE FILES ${BASE}/*)
endif()
set(entries "")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name ${BASE} ${file})
  file(SIZE ${file} size)
  file(READ ${file} bytes HEX)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
  string(APPEND entries "      {\"${name}\", {\"${bytes}\", ${size}}},\n")
endforeach()
file(WRITE ${OUT} "#include \"core/result/embedded.hpp\"
namespace jmm {
std::span<const EmbeddedFile> ${FUNCTION}() {
  static constexpr EmbeddedFile files[] = {
${entries}  };
  return files;
}
}  // namespace jmm
")
