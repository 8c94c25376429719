#pragma once

// Generic signatures (JVMS 4.7.9.1), as far as they tell what an inherited method's parameters are.

#include <map>
#include <string>
#include <vector>

#include "frontend/subject/outline.hpp"

namespace jmm::subject {

/// By the name of a type variable, the descriptor of the class that stands for it.
using TypeBindings = std::map<std::string, std::string>;

/// For each ancestor of a class, by name, what the class makes of that ancestor's type variables.
std::map<std::string, TypeBindings> bindingsOf(Outlines& outlines, const ClassOutline& start);

/// The descriptors of a method's parameters, with those variables replaced.
std::vector<std::string> parameterTypes(const MemberOutline& method, TypeBindings bindings);

}  // namespace jmm::subject
