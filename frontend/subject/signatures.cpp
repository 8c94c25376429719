#include "frontend/subject/signatures.hpp"

#include <algorithm>

#include "frontend/classfile/names.hpp"

namespace jmm::subject {
namespace {

/// The types in `text`, one after another. Whatever is malformed ends up in the last.
std::vector<std::string_view> split(std::string_view text) {
  std::vector<std::string_view> types;
  while (!text.empty()) {
    std::size_t end = std::min(text.find_first_not_of("[+-"), text.size() - 1);
    if (text[end] == 'L' || text[end] == 'T') {
      for (int depth = 0; end < text.size() && (depth > 0 || text[end] != ';'); ++end)
        depth += text[end] == '<' ? 1 : text[end] == '>' ? -1 : 0;
    }
    types.push_back(text.substr(0, end + 1));
    text.remove_prefix(types.back().size());
  }
  return types;
}

/// Takes the type parameters off the front of a signature, and returns their names.
std::vector<std::string> takeVariables(std::string_view& text) {
  std::vector<std::string> names;
  if (!text.starts_with('<')) return names;
  for (text.remove_prefix(1); !text.empty() && !text.starts_with('>');) {
    text.remove_prefix(names.emplace_back(text.substr(0, text.find(':'))).size());
    while (text.starts_with(':')) {
      text.remove_prefix(1);
      if (!text.empty() && !text.starts_with(':')) text.remove_prefix(split(text)[0].size());
    }
  }
  text.remove_prefix(text.empty() ? 0 : 1);
  return names;
}

/// The descriptor of a type; empty for a variable that is not bound.
std::string erase(std::string_view type, const TypeBindings& bindings) {
  if (type.starts_with('T')) {
    const auto bound = bindings.find(std::string(type.substr(1, type.size() - 2)));
    return bound != bindings.end() ? bound->second : "";
  }
  const std::size_t open = type.find('<');
  const std::string descriptor =
      open == std::string_view::npos ? std::string(type) : std::string(type.substr(0, open)) + ";";
  return classfile::isFieldDescriptor(descriptor) ? descriptor : "";
}

}  // namespace

std::map<std::string, TypeBindings> bindingsOf(Outlines& outlines, const ClassOutline& start) {
  std::map<std::string, TypeBindings> all;
  for (const ClassOutline* owner : outlines.ancestors(start)) {
    std::string_view signature = owner->signature;
    takeVariables(signature);
    const TypeBindings own = all[owner->name];
    for (const std::string_view super : split(signature)) {
      const std::size_t open = super.find('<');
      const ClassOutline* generic = open != std::string_view::npos && super.ends_with(">;")
                                        ? outlines.find(std::string(super.substr(1, open - 1)))
                                        : nullptr;
      if (generic == nullptr) continue;
      std::string_view declared = generic->signature;
      const std::vector<std::string> variables = takeVariables(declared);
      const auto arguments = split(super.substr(open + 1, super.size() - open - 3));
      for (std::size_t i = 0; i < std::min(variables.size(), arguments.size()); ++i) {
        if (const std::string type = erase(arguments[i], own); !type.empty())
          all[generic->name][variables[i]] = type;
      }
    }
  }
  return all;
}

std::vector<std::string> parameterTypes(const MemberOutline& method, TypeBindings bindings) {
  const std::vector<std::string_view> erased = classfile::parametersOf(method.descriptor);
  std::vector<std::string> types(erased.begin(), erased.end());
  std::string_view signature = method.signature;
  for (const std::string& own : takeVariables(signature)) bindings.erase(own);
  const auto generic = split(signature.starts_with('(') ? signature.substr(1, signature.find(')') - 1) : "");
  for (std::size_t i = 0; generic.size() == types.size() && i < types.size(); ++i) {
    const std::string bound = generic[i].starts_with('T') ? erase(generic[i], bindings) : "";
    if (!bound.empty() && types[i].starts_with('L')) types[i] = bound;
  }
  return types;
}

}  // namespace jmm::subject
