#pragma once

// The names of fences, modes and machine instructions.

#include <optional>
#include <string>
#include <string_view>

#include "core/program/program.hpp"

namespace jmm {

/// The name of a fence or an access in a program for `target`: "dmb ish", "stlr", "lock xadd",
/// "lwarx; stwcx.", "fullFence". Empty for other instructions. `type` is that of the cell.
std::string mnemonic(const Action& action, Target target, Type type = Type::Int);

std::string_view nameOf(FenceKind kind);
/// The fence from `first` to `last` that has this name.
std::optional<FenceKind> findFence(std::string_view name, FenceKind first, FenceKind last);

/// "plain", "opaque", "acquire", "release" or "volatile".
std::string_view nameOf(Mode mode);

}  // namespace jmm
