#include "frontend/subject/discovery.hpp"

#include <algorithm>

#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/subject/jcstress.hpp"
#include "frontend/subject/junit.hpp"

namespace jmm::subject {
namespace {

using Classes = std::vector<const ClassOutline*>;

/// The one that the launcher prefers (JLS 12.1.4), or null. A static one may be private.
const MemberOutline* mainOf(const ClassOutline& owner) {
  for (const char* descriptor : {"([Ljava/lang/String;)V", "()V"}) {
    const MemberOutline* method = owner.method("main", descriptor);
    if (method == nullptr) continue;
    const bool hasInstance = owner.method("<init>", "()V") != nullptr && !owner.is(classfile::kAbstract);
    if (method->is(classfile::kStatic) || (hasInstance && !method->is(classfile::kPrivate))) return method;
  }
  return nullptr;
}

Subject describeMain(const ClassOutline& owner) {
  const MemberOutline& method = *mainOf(owner);
  Subject subject{Kind::Main, "", owner.name, method.span, {owner.name}};
  Call call{owner.refer(method), {}, {}, method.span};
  if (!method.is(classfile::kStatic)) {
    subject.main.push_back({{owner.name, "<init>", "()V"}, {}, {}, owner.span});
    call.receiver = ObjectId{0};
  }
  if (method.descriptor != "()V")
    call.arguments.emplace_back(Constant{Constant::Kind::EmptyArray, "[Ljava/lang/String;"});
  subject.main.push_back(std::move(call));
  for (const MemberOutline& field : owner.fields) {
    if (field.is(classfile::kStatic) && !field.is(classfile::kSynthetic) && field.descriptor.size() == 1)
      subject.columns.push_back({field.name, FieldRead{owner.refer(field)}});
  }
  return subject;
}

std::vector<Found> jcstressTests(const Classes& classes) {
  std::vector<Found> tests;
  for (const ClassOutline* owner : classes) {
    if (owner->annotation("JCStressTest") == nullptr) continue;
    tests.push_back(
        {Kind::Jcstress, owner->dottedName, owner->name, [name = owner->name](Outlines& outlines) {
           return describeJcstress(outlines, *outlines.find(name));
         }});
  }
  return tests;
}

std::vector<Found> mainPrograms(const Classes& classes, const std::string& stem) {
  const auto wrapper = std::ranges::find_if(classes, isWrapper, &ClassOutline::name);
  const std::string first = wrapper != classes.end() ? (*wrapper)->name : "";
  std::vector<Found> tests;
  for (const ClassOutline* owner : classes) {
    if (mainOf(*owner) == nullptr) continue;
    tests.push_back({Kind::Main, owner->name == first ? stem : owner->dottedName, owner->name,
                     [name = owner->name, first](Outlines& outlines) {
                       Subject subject = describeMain(*outlines.find(name));
                       if (!first.empty() && first != name)
                         subject.classes.insert(subject.classes.begin(), first);
                       return subject;
                     }});
  }
  return tests;
}

std::vector<Found> junitTests(Outlines& outlines, const Classes& classes) {
  std::vector<Found> tests;
  for (const ClassOutline* owner : classes)
    std::ranges::move(findJunitTests(outlines, *owner), std::back_inserter(tests));
  return tests;
}

bool declaresCalls(const ClassOutline& owner) {
  return std::ranges::any_of(owner.methods, [](const MemberOutline& method) {
    return !method.name.starts_with('<') &&
           !method.is(classfile::kPrivate | classfile::kSynthetic | classfile::kAbstract);
  });
}

/// The public class and those marked @ThreadSafe; else each top-level class that has methods to call.
std::vector<Found> bareClasses(const Classes& classes, Search search) {
  Classes chosen;
  const auto choose = [&](const auto& fits) {
    if (!chosen.empty()) return;
    std::ranges::copy_if(classes, std::back_inserter(chosen),
                         [&](const ClassOutline* c) { return !isWrapper(c->name) && fits(*c); });
  };
  const auto isConcrete = [](const ClassOutline& c) {
    return !c.is(classfile::kAbstract | classfile::kInterface);
  };
  const auto isMarked = [&](const ClassOutline& c) {
    return c.annotation("ThreadSafe") != nullptr && isConcrete(c);
  };
  if (search != Search::Named) {
    choose(isMarked);
  } else {
    // The class that was named comes first, even if it is nested.
    const auto isTop = [&](const ClassOutline& c) { return c.outer.empty() || &c == classes[0]; };
    const auto inherits = [](const ClassOutline& c) {
      return !c.super.empty() && c.super != "java/lang/Object";
    };
    choose([&](const ClassOutline& c) {
      return isMarked(c) || (isTop(c) && c.is(classfile::kPublic) && (declaresCalls(c) || inherits(c)));
    });
    choose([&](const ClassOutline& c) {
      return isTop(c) && isConcrete(c) && !c.is(classfile::kEnum) && declaresCalls(c);
    });
    choose([&](const ClassOutline& c) { return isTop(c) && declaresCalls(c); });
    choose(declaresCalls);
    choose([&](const ClassOutline& c) { return isTop(c) && (inherits(c) || !isConcrete(c)); });
  }
  std::vector<Found> tests;
  for (const ClassOutline* owner : chosen) {
    tests.push_back({Kind::Class, owner->dottedName, owner->name, [name = owner->name](Outlines& outlines) {
                       return Subject{Kind::Class, "", name, outlines.find(name)->span};
                     }});
  }
  return tests;
}

}  // namespace

bool isWrapper(std::string_view className) { return className.substr(className.rfind('/') + 1) == kWrapper; }

std::vector<Found> findTests(Outlines& outlines, const std::vector<std::string>& classes,
                             const std::string& stem, Search search) {
  Classes named;
  for (const std::string& name : classes) {
    const ClassOutline* outline = outlines.find(name);
    if (outline != nullptr && !outline->dottedName.empty()) named.push_back(outline);
  }
  std::vector<Found> tests = jcstressTests(named);
  if (search == Search::Library) {
    std::ranges::move(junitTests(outlines, named), std::back_inserter(tests));
    std::ranges::move(bareClasses(named, search), std::back_inserter(tests));
    for (Found& test : tests) {
      const std::string_view package = classfile::packageOf(test.owner);
      if (!package.empty()) test.name.insert(0, classfile::binaryName(package) + ".");
    }
    return tests;
  }
  if (tests.empty()) tests = junitTests(outlines, named);
  if (!tests.empty()) return tests;
  tests = mainPrograms(named, stem);
  if (tests.empty()) tests = bareClasses(named, search);
  if (tests.size() == 1) tests[0].name = stem;
  return tests;
}

}  // namespace jmm::subject
