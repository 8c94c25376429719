#include "frontend/subject/junit_annotations.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "frontend/classfile/names.hpp"

namespace jmm::subject {
namespace {

/// Their meaning is known here, so what they are made of does not matter.
bool isBuiltIn(std::string_view type) {
  return type.starts_with("org/junit/") || type.starts_with("jmmcheck/") || type.starts_with("java/") ||
         type.starts_with(kUnknownPackage);
}

bool needsEngine(const Annotation& given) {
  constexpr std::array<std::string_view, 11> kPrefixes{"org/junit/jupiter/api/extension/",
                                                       "org/junit/jupiter/api/condition/",
                                                       "org/junit/jupiter/api/io/",
                                                       "org/junit/jupiter/api/TestFactory",
                                                       "org/junit/jupiter/api/TestTemplate",
                                                       "org/junit/jupiter/api/AutoClose",
                                                       "org/junit/jupiter/migrationsupport/",
                                                       "org/junit/jupiter/params/ParameterizedClass",
                                                       "org/junit/Rule",
                                                       "org/junit/ClassRule",
                                                       "org/testng/"};
  if (given.type == "org/junit/runner/RunWith") {
    return std::ranges::none_of(given.values(), [](const Constant& runner) {
      return runner.descriptor == "Lorg/junit/runners/JUnit4;" ||
             runner.descriptor == "Lorg/junit/runners/BlockJUnit4ClassRunner;";
    });
  }
  return std::ranges::any_of(kPrefixes,
                             [&](std::string_view prefix) { return given.type.starts_with(prefix); });
}

}  // namespace

JunitAnnotations::JunitAnnotations(Outlines& outlines, const Declaration& declared) {
  for (const Annotation& given : declared.annotations) add(outlines, given);
}

void JunitAnnotations::add(Outlines& outlines, const Annotation& given) {
  const bool isNew = std::ranges::count(all_, given.type, &Annotation::type) == 0;
  all_.push_back(given);
  for (const Annotation& repeated : given.nested()) add(outlines, repeated);
  if (!isNew || isBuiltIn(given.type)) return;
  const ClassOutline* type = outlines.find(given.type);
  if (type == nullptr) {
    unknown_ = given;
    return;
  }
  const std::size_t first = all_.size();
  for (const Annotation& meta : type->annotations) add(outlines, meta);
  for (std::size_t i = first; i < all_.size(); ++i) all_[i].span = given.span;
}

const Annotation* JunitAnnotations::find(std::string_view type) const {
  const auto found = std::ranges::find_if(all_, [&](const Annotation& given) {
    return given.type == type || (given.type.starts_with(kUnknownPackage) &&
                                  given.simpleName() == type.substr(type.rfind('/') + 1));
  });
  return found != all_.end() ? &*found : nullptr;
}

const Annotation* JunitAnnotations::jupiter(std::string_view name) const {
  return find(fmt::format("org/junit/jupiter/api/{}", name));
}

void JunitAnnotations::requirePlain(const ClassOutline& owner) const {
  for (const Annotation& given : all_) {
    if (needsEngine(given))
      owner.refuse(given.span, fmt::format("a test that needs @{}", given.simpleName()));
  }
  if (unknown_) {
    owner.reject(unknown_->span, fmt::format("cannot find @{}, which may change how the test runs; put it on "
                                             "--class-path",
                                             classfile::binaryName(unknown_->type)));
  }
}

}  // namespace jmm::subject
