#pragma once

// Resolves what an instruction names, and decides what runs when a method is called.

#include <map>
#include <string_view>

#include "checker/vm/adapters.hpp"
#include "checker/vm/objects.hpp"
#include "checker/vm/tallies.hpp"

namespace jmm::vm {

class Linker {
 public:
  /// Without `oneStepCaches`, threads are also switched while the JDK fills its caches.
  Linker(Classes& classes, Heap& heap, Objects& objects, Adapters& adapters, Tallies& tallies,
         bool oneStepCaches);

  /// Fills in the instruction, which may become another. Throws the JavaError of a failed resolution.
  void link(Method& method, Instruction& instruction);
  /// Finds a method's native or stand-in, before its first call.
  void bind(Method& method);
  /// Throws Unsupported for a native method.
  Code& codeOf(Method& method);
  /// The instructions that have been linked.
  [[nodiscard]] std::size_t links() const { return links_; }

 private:
  void linkField(Class& from, Instruction& instruction);
  void linkCall(Class& from, Instruction& instruction);
  void linkDynamic(Class& from, Instruction& instruction);
  void bindAlias(Method& method);

  Classes& classes_;
  Heap& heap_;
  Objects& objects_;
  Adapters& adapters_;
  Tallies& tallies_;
  bool oneStepCaches_;
  std::size_t links_ = 0;
  /// The machine's own methods by what they replace: "java/lang/Object.wait(J".
  std::multimap<std::string_view, Method*> patches_;
};

}  // namespace jmm::vm
