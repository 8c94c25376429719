#include "frontend/subject/junit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "core/result/errors.hpp"
#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/subject/junit_annotations.hpp"
#include "frontend/subject/junit_arguments.hpp"

namespace jmm::subject {
namespace {

constexpr std::string_view kTest4 = "org/junit/Test";
constexpr std::string_view kParameterized = "org/junit/jupiter/params/ParameterizedTest";

enum class Version : std::uint8_t { Four, Five };

struct Declared {
  const ClassOutline* owner;
  const MemberOutline* method;
};

/// A test class, and then the @Nested ones that lead to a test.
using Chain = std::vector<const ClassOutline*>;

/// JUnit orders the methods of a class by String.hashCode of their names.
std::pair<std::int32_t, std::string> rankOf(const Declared& declared) {
  std::uint32_t hash = 0;
  for (const char16_t unit : classfile::toUtf16(declared.method->name)) hash = 31 * hash + unit;
  return {static_cast<std::int32_t>(hash), declared.method->name};
}

/// The methods that `fits`, by class, nearest first. An override hides a method, in JUnit 4 only if it fits
/// too.
std::vector<std::vector<Declared>> methodsOf(Outlines& outlines, const ClassOutline& start, Version version,
                                             const std::function<bool(const JunitAnnotations&)>& fits,
                                             bool isReversedLater = false) {
  std::vector<const ClassOutline*> owners = outlines.lineage(start);
  // A class's interfaces come before its superclass, and run in their own order either way.
  for (std::size_t i = 0; version == Version::Five && i < owners.size(); ++i) {
    std::vector<std::string> names = owners[i]->interfaces;
    if (!isReversedLater) std::ranges::reverse(names);
    for (const std::string& name : names) {
      const ClassOutline* implemented = outlines.find(name);
      if (implemented != nullptr && std::ranges::count(owners, implemented) == 0)
        owners.insert(owners.begin() + static_cast<std::ptrdiff_t>(i) + 1, implemented);
    }
  }
  std::set<std::string> hidden;
  std::vector<std::vector<Declared>> found;
  for (const ClassOutline* owner : owners) {
    found.emplace_back();
    for (const MemberOutline& method : owner->methods) {
      if (method.is(classfile::kSynthetic)) continue;
      const bool isWanted = !method.annotations.empty() && fits(JunitAnnotations(outlines, method));
      if (!isWanted && version == Version::Four) continue;
      if (hidden.insert(method.name + method.descriptor).second && isWanted)
        found.back().push_back({owner, &method});
    }
  }
  return found;
}

std::optional<double> timeoutOf(const JunitAnnotations& annotations) {
  static const std::map<std::string, double> kSeconds{
      {"NANOSECONDS", 1e-9}, {"MICROSECONDS", 1e-6}, {"MILLISECONDS", 1e-3}, {"SECONDS", 1},
      {"MINUTES", 60},       {"HOURS", 3600},        {"DAYS", 86400}};
  const Annotation* timeout = annotations.jupiter("Timeout");
  if (timeout == nullptr || timeout->values().empty()) return std::nullopt;
  const auto unit =
      kSeconds.find(timeout->values("unit").empty() ? "SECONDS" : timeout->values("unit")[0].text);
  return static_cast<double>(timeout->values()[0].bits) * (unit != kSeconds.end() ? unit->second : 1);
}

class JunitTest {
 public:
  JunitTest(Outlines& outlines, Chain chain, Declared test, Version version)
      : outlines_(outlines),
        chain_(std::move(chain)),
        test_(test),
        version_(version),
        annotations_(outlines, *test.method),
        subject_{Kind::Junit, "", chain_.back()->name, test.method->span} {}

  /// Why JUnit would not run it, if so.
  [[nodiscard]] std::optional<std::string> skipped() const {
    const auto isDisabled = [&](const Declaration* declared) {
      return JunitAnnotations(outlines_, *declared)
                 .find(five() ? "org/junit/jupiter/api/Disabled" : "org/junit/Ignore") != nullptr;
    };
    if (isDisabled(test_.method) || std::ranges::any_of(chain_, isDisabled)) return "it is disabled";
    const bool isFactory = annotations_.jupiter("TestFactory") != nullptr;
    if (test_.method->is(classfile::kPrivate | classfile::kStatic) ||
        (!test_.method->descriptor.ends_with(")V") && !isFactory))
      return "JUnit runs no test that is private or static, or returns a value";
    return std::nullopt;
  }

  Subject describe(const std::vector<Constant>& arguments) {
    subject_.skipped = skipped();
    if (subject_.skipped) return std::move(subject_);
    requirePlain();
    subject_.aborts = {"org/junit/internal/AssumptionViolatedException",
                       "org/opentest4j/TestAbortedException"};
    if (!five()) subject_.aborts.pop_back();
    for (std::size_t level = 0; level < chain_.size(); ++level) {
      if (isPerClass(level)) construct(level);
      addLifecycle(level, five() ? "BeforeAll" : "BeforeClass");
    }
    construct(chain_.size() - 1);
    for (std::size_t level = 0; level < chain_.size(); ++level)
      addLifecycle(level, five() ? "BeforeEach" : "Before");
    addTest(arguments);
    for (const char* stage : {five() ? "AfterEach" : "After", five() ? "AfterAll" : "AfterClass"}) {
      for (std::size_t level = chain_.size(); level-- > 0;) addLifecycle(level, stage);
    }
    return std::move(subject_);
  }

 private:
  [[nodiscard]] bool five() const { return version_ == Version::Five; }

  void requirePlain() const {
    annotations_.requirePlain(*test_.owner);
    for (const ClassOutline* level : chain_) {
      for (const ClassOutline* owner : outlines_.ancestors(*level)) {
        if (!owner->super.empty() && outlines_.find(owner->super) == nullptr)
          owner->reject(owner->span, fmt::format("cannot find the class {}; put it on --class-path",
                                                 classfile::binaryName(owner->super)));
        if (owner->name.starts_with("java/")) continue;
        JunitAnnotations(outlines_, *owner).requirePlain(*owner);
        for (const MemberOutline& field : owner->fields)
          JunitAnnotations(outlines_, field).requirePlain(*owner);
        for (const MemberOutline& method : owner->methods) {
          if (method.annotation("Rule") != nullptr || method.annotation("ClassRule") != nullptr)
            JunitAnnotations(outlines_, method).requirePlain(*owner);
        }
      }
    }
  }

  [[nodiscard]] bool isPerClass(std::size_t level) const {
    for (const ClassOutline* owner : outlines_.ancestors(*chain_[level])) {
      const JunitAnnotations annotations(outlines_, *owner);
      if (const Annotation* lifecycle = annotations.jupiter("TestInstance"))
        return five() && std::ranges::count(lifecycle->values(), "PER_CLASS", &Constant::text) != 0;
    }
    return false;
  }

  /// Makes the instances that are still missing, up to this level. The object of a level has its number.
  void construct(std::size_t level) {
    for (; constructed_ <= level; ++constructed_) {
      const ClassOutline& made = *chain_[constructed_];
      const std::string descriptor = constructed_ == 0 ? "()V" : fmt::format("(L{};)V", made.outer);
      const MemberOutline* constructor = made.method("<init>", descriptor);
      if (constructor == nullptr) made.refuse(made.span, "a test class whose constructor takes parameters");
      Call& call = subject_.main.emplace_back(Call{made.refer(*constructor), {}, {}, constructor->span});
      if (constructed_ > 0) call.arguments.emplace_back(static_cast<ObjectId>(constructed_ - 1));
    }
  }

  Call& addCall(const Declared& declared, std::size_t level, std::size_t argumentCount) {
    const MemberOutline& method = *declared.method;
    if (classfile::parametersOf(method.descriptor).size() != argumentCount)
      declared.owner->refuse(method.span, "a parameter that JUnit must resolve");
    Call& call = subject_.main.emplace_back(Call{declared.owner->refer(method), {}, {}, method.span});
    if (!method.is(classfile::kStatic)) {
      if (level >= constructed_) declared.owner->reject(method.span, "JUnit needs this method to be static");
      call.receiver = static_cast<ObjectId>(level);
    }
    call.timeout = timeoutOf(JunitAnnotations(outlines_, method));
    return call;
  }

  /// Set-up runs from superclasses down, and tear-down from subclasses up.
  void addLifecycle(std::size_t level, std::string_view stage) {
    const std::string type = fmt::format("org/junit/{}{}", five() ? "jupiter/api/" : "", stage);
    const bool isSetUp = stage.starts_with("Before");
    auto byClass = methodsOf(
        outlines_, *chain_[level], version_,
        [&](const JunitAnnotations& given) { return given.find(type) != nullptr; }, isSetUp);
    if (isSetUp) std::ranges::reverse(byClass);
    for (std::vector<Declared>& methods : byClass) {
      std::ranges::sort(methods, {}, rankOf);
      if (isSetUp && !five()) std::ranges::reverse(methods);
      for (const Declared& declared : methods) addCall(declared, level, 0).tearsDown = !isSetUp;
    }
  }

  void addTest(const std::vector<Constant>& arguments) {
    Call& call = addCall(test_, chain_.size() - 1, arguments.size());
    call.arguments.assign(arguments.begin(), arguments.end());
    if (const Annotation* test = five() ? nullptr : annotations_.find(kTest4)) {
      for (const Constant& expected : test->values("expected")) {
        if (expected.descriptor.starts_with('L') && expected.descriptor != "Lorg/junit/Test$None;")
          call.expected = classfile::classOf(expected.descriptor);
      }
      for (const Constant& milliseconds : test->values("timeout")) {
        if (milliseconds.bits > 0) call.timeout = static_cast<double>(milliseconds.bits) / 1000;
      }
      return;
    }
    for (auto level = chain_.rbegin(); level != chain_.rend(); ++level) {
      for (const ClassOutline* owner : outlines_.ancestors(**level)) {
        if (!call.timeout) call.timeout = timeoutOf(JunitAnnotations(outlines_, *owner));
      }
    }
  }

  Outlines& outlines_;
  Chain chain_;
  Declared test_;
  Version version_;
  JunitAnnotations annotations_;
  Subject subject_;
  std::size_t constructed_ = 0;
};

bool isTest5(const JunitAnnotations& given) {
  for (const char* name : {"Test", "RepeatedTest", "TestFactory", "TestTemplate"}) {
    if (given.jupiter(name) != nullptr) return true;
  }
  // TestNG's tests are found so that they can be refused.
  return given.find(kParameterized) != nullptr || given.find("jmmcheck/junit/ModelCheck") != nullptr ||
         given.find("org/testng/annotations/Test") != nullptr;
}

/// The syntax tree does not tell the two apart, and its tests are listed as JUnit 5's.
bool isTest4(const JunitAnnotations& given) {
  return std::ranges::count(given.all(), kTest4, &Annotation::type) != 0;
}

class Finder {
 public:
  explicit Finder(Outlines& outlines) : outlines_(outlines) {}

  void visit(const Chain& chain, const std::string& name) {
    for (const Version version : {Version::Five, Version::Four}) {
      if (version == Version::Four && chain.size() > 1) break;
      for (const auto& methods :
           methodsOf(outlines_, *chain.back(), version, version == Version::Five ? isTest5 : isTest4)) {
        for (const Declared& test : methods) add(chain, test, version, name + "." + test.method->name);
      }
    }
    for (const ClassOutline* owner : outlines_.lineage(*chain.back())) {
      if (owner->name == "junit/framework/TestCase") addRefusal(*chain.back(), name);
      if (owner->name.starts_with("java/")) continue;
      for (const std::string& member : owner->members) {
        const ClassOutline* inner = outlines_.find(member);
        if (inner == nullptr || inner->is(classfile::kStatic | classfile::kPrivate | classfile::kAbstract) ||
            JunitAnnotations(outlines_, *inner).jupiter("Nested") == nullptr ||
            std::ranges::count(chain, inner) != 0)
          continue;
        Chain longer = chain;
        longer.push_back(inner);
        visit(longer, name + inner->dottedName.substr(
                                 std::min(inner->dottedName.rfind('.'), inner->dottedName.size())));
      }
    }
  }

  std::vector<Found> found;

 private:
  void addRefusal(const ClassOutline& owner, const std::string& name) {
    found.push_back({Kind::Junit, name, owner.name,
                     [&owner](Outlines&) -> Subject { owner.refuse(owner.span, "a JUnit 3 test"); }});
  }

  void add(const Chain& chain, const Declared& test, Version version, std::string name) {
    // Overloads share a name.
    if (const int uses = ++uses_[name]; uses > 1) name += fmt::format("#{}", uses);
    const auto addOne = [&](std::string called, const std::function<std::vector<Constant>()>& arguments) {
      found.push_back({Kind::Junit, std::move(called), chain.back()->name, [=](Outlines& outlines) {
                         return JunitTest(outlines, chain, test, version).describe(arguments());
                       }});
    };
    const JunitAnnotations annotations(outlines_, *test.method);
    const Annotation* parameterized = annotations.find(kParameterized);
    if (parameterized == nullptr || parameterized->type != kParameterized ||
        JunitTest(outlines_, chain, test, version).skipped()) {
      return addOne(name, [] { return std::vector<Constant>{}; });
    }
    try {
      std::size_t number = 0;
      for (const std::vector<Constant>& row : argumentsOf(outlines_, *test.owner, *test.method))
        addOne(fmt::format("{}[{}]", name, ++number), [row] { return row; });
    } catch (const InputError&) {
      addOne(name, [failure = std::current_exception()]() -> std::vector<Constant> {
        std::rethrow_exception(failure);
      });
    }
  }

  Outlines& outlines_;
  std::map<std::string, int> uses_;
};

}  // namespace

std::vector<Found> findJunitTests(Outlines& outlines, const ClassOutline& owner) {
  const bool isInner = !owner.outer.empty() && !owner.is(classfile::kStatic);
  if (isInner || owner.is(classfile::kAbstract | classfile::kInterface)) return {};
  Finder finder(outlines);
  finder.visit({&owner}, owner.dottedName);
  return std::move(finder.found);
}

}  // namespace jmm::subject
