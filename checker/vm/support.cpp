#include "checker/vm/support.hpp"

#include "core/result/embedded.hpp"

namespace jmm {

std::span<const EmbeddedFile> vmClasses();

classfile::ClassFilePtr vm::supportClass(std::string_view name) {
  if (!isOwnName(name)) return nullptr;
  const std::string path = std::string(name) + ".class";
  const auto bytes = findEmbedded(vmClasses(), path);
  return bytes ? std::make_shared<const classfile::ClassFile>(classfile::Bytes{*bytes}, path) : nullptr;
}

}  // namespace jmm
