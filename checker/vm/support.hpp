#pragma once

// The machine's own Java classes (checker/vm/java), which the build compiles and embeds.

#include <string_view>

#include "frontend/classfile/class_file.hpp"

namespace jmm::vm {

constexpr std::string_view kVm = "jmmcheck/vm/Vm";

/// Whether an internal name lies in the machine's own package, where no class of a program can.
constexpr bool isOwnName(std::string_view name) { return name.starts_with("jmmcheck/vm/"); }

/// Null if the machine has no class of that internal name.
classfile::ClassFilePtr supportClass(std::string_view name);

}  // namespace jmm::vm
