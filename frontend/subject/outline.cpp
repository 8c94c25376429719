#include "frontend/subject/outline.hpp"

#include <algorithm>

#include "core/result/errors.hpp"
#include "frontend/classfile/class_file.hpp"

namespace jmm::subject {

std::string_view Annotation::simpleName() const {
  return std::string_view(type).substr(type.find_last_of("/$") + 1);
}

std::vector<Constant> Annotation::values(std::string_view element) const {
  const auto found = std::ranges::find(elements, element, &Element::name);
  return found != elements.end() ? found->values : std::vector<Constant>{};
}

std::vector<Annotation> Annotation::nested(std::string_view element) const {
  const auto found = std::ranges::find(elements, element, &Element::name);
  return found != elements.end() ? found->nested : std::vector<Annotation>{};
}

const Annotation* Declaration::annotation(std::string_view simpleName) const {
  const auto found = std::ranges::find(annotations, simpleName, &Annotation::simpleName);
  return found != annotations.end() ? &*found : nullptr;
}

const MemberOutline* ClassOutline::method(std::string_view called, std::string_view descriptor) const {
  const auto found = std::ranges::find_if(methods, [&](const MemberOutline& candidate) {
    return candidate.name == called && candidate.descriptor == descriptor;
  });
  return found != methods.end() ? &*found : nullptr;
}

void ClassOutline::reject(const Span& at, const std::string& message) const {
  throw at.file != nullptr ? InputError(at, message) : InputError(origin, message);
}

void ClassOutline::refuse(const Span& at, const std::string& what) const {
  throw NotSupported(at, at.file != nullptr ? what : origin + ": " + what);
}

std::vector<const ClassOutline*> Outlines::lineage(const ClassOutline& start) {
  std::vector<const ClassOutline*> found{&start};
  while (!found.back()->super.empty()) {
    const ClassOutline* next = find(found.back()->super);
    if (next == nullptr) break;
    if (std::ranges::count(found, next) != 0) next->reject(next->span, "the class is its own superclass");
    found.push_back(next);
  }
  return found;
}

std::vector<const ClassOutline*> Outlines::ancestors(const ClassOutline& start) {
  std::vector<const ClassOutline*> found = lineage(start);
  for (std::size_t next = 0; next < found.size(); ++next) {
    for (const std::string& name : found[next]->interfaces) {
      const ClassOutline* implemented = find(name);
      if (implemented != nullptr && std::ranges::count(found, implemented) == 0) found.push_back(implemented);
    }
  }
  return found;
}

std::vector<Constant> Outlines::enumConstants(std::string_view descriptor) {
  const bool isClass = descriptor.starts_with('L') && descriptor.ends_with(';');
  const ClassOutline* type =
      isClass ? find(std::string(descriptor.substr(1, descriptor.size() - 2))) : nullptr;
  std::vector<Constant> constants;
  if (type == nullptr) return constants;
  for (const MemberOutline& field : type->fields) {
    if (field.is(classfile::kEnum))
      constants.push_back({Constant::Kind::Enum, std::string(descriptor), 0, field.name});
  }
  return constants;
}

}  // namespace jmm::subject
