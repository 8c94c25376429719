#include "checker/vm/natives/natives.hpp"

#include <unordered_map>

namespace jmm::vm {
namespace {

using Index = std::unordered_multimap<std::string_view, Binding>;

Index makeIndex() {
  Index index;
  for (const auto list :
       {arrayNatives, classNatives, clockNatives, hostNatives, loaderNatives, lockNatives, mathNatives,
        methodHandleNatives, objectNatives, poolNatives, randomNatives, systemNatives, threadNatives,
        throwableNatives, unsafeNatives, varHandleNatives, vmNatives}) {
    for (const Binding& binding : list())
      index.emplace(binding.method.substr(0, binding.method.find('(')), binding);
  }
  return index;
}

bool servesTheHost(std::string_view holder) {
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"java/io/", "java/net/", "java/nio/", "sun/nio/", "sun/net/",
                                              "jdk/net/", "java/lang/Process", "sun/management/", "java/awt/",
                                              "sun/awt/"},
      [&](std::string_view start) { return holder.starts_with(start); });
}

}  // namespace

void bindNative(Method& method) {
  static const Index kIndex = makeIndex();
  method.grouping = isLockStep(method) ? Grouping::StartsInLock : groupingOf(method);
  const std::string name = method.holder->name + '.' + std::string(method.name);
  for (auto [at, end] = kIndex.equal_range(name); at != end; ++at) {
    if (method.descriptor.starts_with(at->second.method.substr(name.size())))
      method.native = at->second.native;
  }
  if (method.native == nullptr && method.holder->name == "jdk/internal/misc/Unsafe") bindUnsafeAccess(method);
  if (method.native != nullptr || !method.is(classfile::kNative)) return;
  if (method.name == "registerNatives" || method.name == "initIDs" || method.name == "initNative" ||
      method.holder->name == "jdk/internal/misc/CDS") {
    method.native = doNothing;
  } else if (servesTheHost(method.holder->name)) {
    method.native = reachHost;
  }
}

}  // namespace jmm::vm
