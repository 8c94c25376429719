#pragma once

// Variables, objects and values in the user's words.

#include <string>

#include "checker/vm/runtime.hpp"

namespace jmm::explorer {

/// "Helper" for "app/Outer$Helper", and "int[]" for "[I".
std::string simpleName(const vm::Class& type);

/// By the user's field or local that holds it, as "lock" or "cells[1]"; else by its class.
std::string nameOfObject(const vm::Runtime& vm, vm::Ref object);

/// "count", "Helper.x" or "cells[1]". A field inside the JDK goes by the user's name for the object that it
/// is part of.
std::string nameOfVariable(const vm::Runtime& vm, const vm::Access& access);

/// As Java prints a primitive, a box or an enum constant; a string in quotes; any other object by its class.
std::string describeValue(const vm::Runtime& vm, char type, vm::Slot value);

}  // namespace jmm::explorer
