#include "frontend/subject/jcstress.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "core/result/errors.hpp"
#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::subject {
namespace {

GradeRule ruleOf(const Annotation& outcome, const ClassOutline& owner) {
  GradeRule rule{{}, Grade::Forbidden};
  for (const Constant& id : outcome.values("id")) {
    if (const auto fault = findFaultInId(id.text))
      owner.reject(outcome.span,
                   fmt::format("the id \"{}\" is no pattern that can be read: {}", id.text, *fault));
    rule.ids.push_back(id.text);
  }
  if (std::ranges::count(outcome.elements, "id", &Annotation::Element::name) == 0) rule.ids.emplace_back();
  for (const Constant& text : outcome.values("desc")) rule.description = text.text;
  for (const Constant& expect : outcome.values("expect")) {
    if (expect.text == "ACCEPTABLE") {
      rule.grade = Grade::Acceptable;
    } else if (expect.text == "ACCEPTABLE_INTERESTING" || expect.text == "ACCEPTABLE_SPEC") {
      rule.grade = Grade::Interesting;
    } else if (expect.text != "FORBIDDEN" && expect.text != "UNKNOWN") {
      owner.reject(outcome.span, "ACCEPTABLE, ACCEPTABLE_INTERESTING or FORBIDDEN is expected here");
    }
  }
  return rule;
}

class JcstressTest {
 public:
  JcstressTest(Outlines& outlines, const ClassOutline& test)
      : outlines_(outlines), test_(test), subject_{Kind::Jcstress, "", test.name, test.span} {}

  Subject describe() {
    for (const Constant& mode : test_.annotation("JCStressTest")->values()) {
      if (mode.text == "Termination") subject_.kind = Kind::Termination;
    }
    share(test_, test_.span);
    for (const char* role : {"Actor", "Signal"}) {
      for (Call& call : callsOf(role)) subject_.threads.push_back({call.method.name, std::move(call)});
      if (subject_.threads.empty()) test_.reject(test_.span, "this test has no @Actor");
    }
    subject_.after = callsOf("Arbiter");
    if (subject_.kind == Kind::Jcstress) addColumns();
    if (const Annotation* meta = test_.annotation("JCStressMeta")) {
      const std::vector<Constant> named = meta->values();
      if (named.size() != 1 || named[0].kind != Constant::Kind::Class)
        test_.reject(meta->span, "@JCStressMeta takes one class");
      const ClassOutline* other = classOf(named[0].descriptor);
      if (other == nullptr) test_.reject(meta->span, "cannot find the class that @JCStressMeta names");
      addRules(*other);
    }
    addRules(test_);
    return std::move(subject_);
  }

 private:
  const ClassOutline* classOf(std::string_view descriptor) {
    const bool isClass = descriptor.starts_with('L') && classfile::isFieldDescriptor(descriptor);
    return isClass ? outlines_.find(std::string(classfile::classOf(descriptor))) : nullptr;
  }

  /// The one instance of this class that the actors get.
  ObjectId share(const ClassOutline& shared, const Span& span) {
    const auto known = std::ranges::find_if(
        subject_.main, [&](const Call& made) { return made.method.owner == shared.name; });
    const auto id = static_cast<ObjectId>(known - subject_.main.begin());
    if (known != subject_.main.end()) return id;
    if (shared.method("<init>", "()V") == nullptr || shared.is(classfile::kAbstract))
      test_.reject(span, fmt::format("jcstress needs to construct {} with no arguments", shared.dottedName));
    subject_.main.push_back({{shared.name, "<init>", "()V"}, {}, {}, shared.span});
    return id;
  }

  /// Inherited methods do not count.
  std::vector<Call> callsOf(std::string_view role) {
    std::vector<Call> calls;
    for (const MemberOutline& method : test_.methods) {
      if (method.annotation(role) == nullptr || method.is(classfile::kSynthetic)) continue;
      Call& call = calls.emplace_back(Call{test_.refer(method), {}, {}, method.span});
      if (!method.is(classfile::kStatic)) call.receiver = ObjectId{0};
      for (const std::string_view type : classfile::parametersOf(method.descriptor))
        call.arguments.push_back(argumentFor(type, method.span));
    }
    return calls;
  }

  Argument argumentFor(std::string_view type, const Span& span) {
    if (subject_.kind == Kind::Termination && type == "Ljava/lang/Thread;") return ActorId{0};
    const ClassOutline* given = classOf(type);
    if (given == nullptr && type.starts_with('L')) {
      test_.reject(
          span, fmt::format("cannot find the class {}; put it on --class-path", classfile::typeName(type)));
    }
    const auto isState = [](const ClassOutline* ancestor) {
      return ancestor->annotation("State") != nullptr;
    };
    if (given != nullptr && (given->name.ends_with("_Result") || given->annotation("Result") != nullptr)) {
      if (result_ != nullptr && result_ != given)
        test_.reject(span, "the methods of a test must take one class of result");
      result_ = given;
    } else if (given == nullptr || std::ranges::none_of(outlines_.lineage(*given), isState)) {
      test_.reject(span, "each parameter must be a result or a @State");
    }
    return share(*given, span);
  }

  /// jcstress matches ids with the result's toString, which for its own classes lists the fields.
  void addColumns() {
    if (result_ == nullptr)
      test_.reject(test_.span, "no @Actor or @Arbiter of this test takes a result object");
    const ObjectId object = share(*result_, test_.span);
    const MemberOutline* text = result_->method("toString", "()Ljava/lang/String;");
    if (text != nullptr && classfile::binaryName(classfile::packageOf(result_->name)) != kResultPackage) {
      subject_.columns.push_back({"result", Call{result_->refer(*text), object, {}, text->span}});
      return;
    }
    for (const MemberOutline& field : result_->fields) {
      if (!field.is(classfile::kStatic | classfile::kSynthetic) && field.name != "jcstress_trap")
        subject_.columns.push_back({field.name, FieldRead{result_->refer(field), object}});
    }
  }

  /// Several @Outcomes are one annotation of another type than a single one, so each of the two is
  /// inherited apart from the other.
  void addRules(const ClassOutline& start) {
    for (const bool repeated : {true, false}) {
      for (const ClassOutline* owner : outlines_.lineage(start)) {
        std::vector<Annotation> outcomes;
        std::ranges::copy_if(owner->annotations, std::back_inserter(outcomes),
                             [](const Annotation& given) { return given.simpleName() == "Outcome"; });
        if ((outcomes.size() > 1) != repeated) outcomes.clear();
        const Annotation* container = repeated ? owner->annotation("Outcomes") : nullptr;
        if (container != nullptr) outcomes = container->nested();
        for (const Annotation& outcome : outcomes) subject_.grades.push_back(ruleOf(outcome, *owner));
        if (container != nullptr || !outcomes.empty()) break;
      }
    }
  }

  Outlines& outlines_;
  const ClassOutline& test_;
  Subject subject_;
  const ClassOutline* result_ = nullptr;
};

}  // namespace

Subject describeJcstress(Outlines& outlines, const ClassOutline& test) {
  return JcstressTest(outlines, test).describe();
}

std::optional<std::pair<ObjectId, std::string>> resultOf(const Subject& subject) {
  if (subject.columns.empty()) return std::nullopt;
  const auto& value = subject.columns[0].value;
  if (const auto* call = std::get_if<Call>(&value))
    return std::pair(call->receiver.value(), call->method.owner);
  const auto& read = std::get<FieldRead>(value);
  return std::pair(read.object.value(), read.field.owner);
}

std::optional<std::string> resultClassSource(std::string_view name) {
  const std::size_t count = std::min(name.find_first_not_of("ZBSCIJFDL"), name.size());
  if (count == 0 || name.substr(count) != "_Result") return std::nullopt;
  std::string fields;
  for (std::size_t i = 0; i < count; ++i)
    fields += fmt::format("public {} r{}; ",
                          name[i] == 'L' ? "Object" : classfile::typeName(name.substr(i, 1)), i + 1);
  return fmt::format("package {}; public final class {} {{ {}}}", kResultPackage, name, fields);
}

std::map<std::string, std::string> annotationSources() {
  constexpr std::string_view kPackage = "org.openjdk.jcstress.annotations";
  constexpr std::array<std::pair<const char*, const char*>, 12> kSources{{
      {"Actor", "public @interface Actor {}"},
      {"Arbiter", "public @interface Arbiter {}"},
      {"Signal", "public @interface Signal {}"},
      {"State", "public @interface State {}"},
      {"Result", "public @interface Result {}"},
      {"Description", "public @interface Description { String value(); }"},
      {"JCStressMeta", "public @interface JCStressMeta { Class<?> value(); }"},
      {"JCStressTest", "public @interface JCStressTest { Mode value() default Mode.Continuous; }"},
      {"Mode", "public enum Mode { Continuous, Termination }"},
      {"Expect",
       "public enum Expect { ACCEPTABLE, ACCEPTABLE_INTERESTING, ACCEPTABLE_SPEC, FORBIDDEN, UNKNOWN }"},
      {"Outcome",
       "@java.lang.annotation.Repeatable(Outcome.Outcomes.class) public @interface Outcome { "
       "String[] id() default \"\"; Expect expect() default Expect.FORBIDDEN; String desc() default \"\"; "
       "@interface Outcomes { Outcome[] value(); } }"},
      {"Ref",
       "@java.lang.annotation.Repeatable(Ref.Refs.class) public @interface Ref { String value(); "
       "@interface Refs { Ref[] value(); } }"},
  }};
  std::map<std::string, std::string> sources;
  for (const auto& [name, text] : kSources)
    sources[fmt::format("{}.{}", kPackage, name)] = fmt::format("package {}; {}", kPackage, text);
  return sources;
}

}  // namespace jmm::subject
