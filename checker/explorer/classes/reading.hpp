#pragma once

// What a call's result is worth: the natives of Contents.java, and the text of a plain value.

#include <optional>
#include <string>

#include "checker/vm/runtime.hpp"

namespace jmm::explorer::classes {

/// In full, for null, a box, a string, a class or an enum's constant. Nothing for any other object.
std::optional<std::string> textOfValue(const vm::Runtime& vm, vm::Ref object);

/// Makes a native method of one of the machine's own classes run that.
void bindOwn(vm::Runtime& vm, std::string_view holder, std::string_view name, vm::Native native);

void bindContents(vm::Runtime& vm);

}  // namespace jmm::explorer::classes
