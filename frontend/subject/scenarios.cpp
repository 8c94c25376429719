#include "frontend/subject/scenarios.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "core/result/errors.hpp"
#include "frontend/classfile/class_file.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/subject/constants.hpp"
#include "frontend/subject/signatures.hpp"

namespace jmm::subject {
namespace {

using Values = std::vector<Constant>;

/// A method or a constructor, with the constants that each of its parameters can take.
struct Candidate {
  const ClassOutline* owner;
  const MemberOutline* method;
  std::vector<std::string> types;
  std::vector<Values> values;

  /// The first parameter's type that takes none, or null.
  [[nodiscard]] const std::string* obstacle() const {
    const auto found = std::ranges::find_if(values, &Values::empty);
    return found != values.end() ? &types[found - values.begin()] : nullptr;
  }
};

std::string shortTypeName(std::string_view descriptor) {
  return classfile::shortName(classfile::internalName(classfile::typeName(descriptor)));
}

std::string wrapperName(const ClassOutline& owner) {
  return owner.dottedName.substr(owner.dottedName.rfind('.') + 1) + "Check";
}

[[noreturn]] void rejectWithWrapper(const ClassOutline& owner, const ClassPlan& plan,
                                    const std::string& problem) {
  const Span& span = owner.span;
  throw InputError(
      span.file != nullptr ? fmt::format("{}:{}:{}", span.file->path, span.line, span.column) : owner.origin,
      fmt::format("{} cannot be checked by itself: {}. Save this as {}.java, adapt it, and check "
                  "that:\n\n{}",
                  owner.dottedName, problem, wrapperName(owner), plan.wrapper));
}

/// Every choice of one value for each parameter, so that calls get equal and different ones. Past three
/// parameters, they all take their first, all their second, or each in turn.
std::vector<Values> combinations(const std::vector<Values>& values) {
  constexpr std::size_t kMostFree = 3;
  const bool isFree = values.size() <= kMostFree;
  std::vector<Values> rows;
  for (std::size_t choice = 0; choice < (isFree ? std::size_t{1} << values.size() : 4); ++choice) {
    Values row;
    for (std::size_t i = 0; i < values.size(); ++i) {
      const std::size_t bit = isFree ? values.size() - 1 - i : (i + 1) % 2;
      row.push_back(((choice >> bit) & 1) != 0 ? values[i].back() : values[i].front());
    }
    if (std::ranges::count(rows, row) == 0) rows.push_back(std::move(row));
  }
  return rows;
}

class Planner {
 public:
  Planner(Outlines& outlines, const ClassOutline& subject, const ClassOptions& options)
      : outlines_(outlines),
        subject_(subject),
        options_(options),
        type_(sourceOfType("L" + subject.name + ";")) {}

  ClassPlan plan() {
    const std::vector<Candidate> methods = chooseMethods();
    const std::vector<Candidate> constructors = listConstructors();
    plan_.wrapper = writeWrapper(constructors, methods);
    for (const Candidate& method : methods) addCalls(method);
    if (plan_.calls.empty()) {
      rejectWithWrapper(subject_, plan_,
                        plan_.leftOut.empty()
                            ? "it has no method to call"
                            : fmt::format("no method can be called with constants; {} is left out, since {}",
                                          plan_.leftOut.back().method, plan_.leftOut.back().reason));
    }
    if (std::ranges::none_of(plan_.calls,
                             [](const Invocation& one) { return one.call.receiver.has_value(); }))
      return std::move(plan_);
    for (const Candidate& constructor : constructors) addConstructor(constructor);
    if (plan_.constructors.empty()) {
      rejectWithWrapper(subject_, plan_,
                        constructors.empty() ? "it has no constructor to call"
                                             : "its constructor needs an argument of type " +
                                                   shortTypeName(*constructors[0].obstacle()));
    }
    return std::move(plan_);
  }

 private:
  Values valuesOf(const std::string& type) {
    const char letter = primitiveOf(type);
    if (letter == 'Z') return {wholeConstant(type, 1), wholeConstant(type, 0)};
    if (letter == 'C') return {wholeConstant(type, 'a'), wholeConstant(type, 'b')};
    if (letter != 0) return {wholeConstant(type, 1), wholeConstant(type, 2)};
    if (type == "Ljava/lang/String;" || type == "Ljava/lang/CharSequence;")
      return {stringConstant("a"), stringConstant("b")};
    if (type == "Ljava/lang/Object;" || type == "Ljava/lang/Number;" || type == "Ljava/lang/Comparable;" ||
        type == "Ljava/io/Serializable;")
      return valuesOf("Ljava/lang/Integer;");
    Values constants = outlines_.enumConstants(type);
    constants.resize(std::min<std::size_t>(constants.size(), 2));
    return constants;
  }

  Candidate candidateOf(const ClassOutline& owner, const MemberOutline& method,
                        const TypeBindings& bindings) {
    Candidate candidate{&owner, &method, parameterTypes(method, bindings)};
    for (const std::string& type : candidate.types) candidate.values.push_back(valuesOf(type));
    return candidate;
  }

  /// All that are not private, once each, from the class upwards.
  std::vector<Candidate> listMethods() {
    std::map<std::string, TypeBindings> bindings = bindingsOf(outlines_, subject_);
    std::set<std::string> seen;
    std::vector<Candidate> all;
    for (const ClassOutline* owner : outlines_.ancestors(subject_)) {
      for (const std::string& super : owner->interfaces) requireClass(*owner, super);
      requireClass(*owner, owner->super);
      for (const MemberOutline& method : owner->methods) {
        const bool isInherited =
            owner == &subject_ || !method.is(classfile::kStatic) || !owner->is(classfile::kInterface);
        if (method.is(classfile::kPrivate | classfile::kSynthetic) || method.name.starts_with('<') ||
            !isInherited)
          continue;
        Candidate candidate = candidateOf(*owner, method, bindings[owner->name]);
        if (seen.insert(fmt::format("{}({})", method.name, fmt::join(candidate.types, ""))).second &&
            !isBridged(*owner, method))
          all.push_back(std::move(candidate));
      }
    }
    return all;
  }

  void requireClass(const ClassOutline& heir, const std::string& name) {
    if (!name.empty() && outlines_.find(name) == nullptr)
      heir.reject(heir.span, fmt::format("cannot find the class {}; put it on --class-path",
                                         classfile::binaryName(name)));
  }

  /// Whether a subclass overrides it with narrower parameters. A bridge that only makes it public does not.
  bool isBridged(const ClassOutline& owner, const MemberOutline& method) {
    for (const ClassOutline* heir : outlines_.lineage(subject_)) {
      if (heir == &owner) break;
      const MemberOutline* bridge = heir->method(method.name, method.descriptor);
      if (bridge != nullptr && bridge->is(classfile::kSynthetic) &&
          owner.is(classfile::kPublic | classfile::kInterface))
        return true;
    }
    return false;
  }

  bool isObjects(const MemberOutline& method) {
    const ClassOutline* object = outlines_.find("java/lang/Object");
    return object != nullptr && object->method(method.name, method.descriptor) != nullptr;
  }

  std::vector<Candidate> chooseMethods() {
    std::vector<Candidate> all = listMethods();
    for (const std::string& name : options_.methods) requireMethod("--methods", name, all);
    const auto isOffered = [&](const Candidate& one) {
      return one.method->is(classfile::kPublic) && !isObjects(*one.method);
    };
    // Tutorials often leave `public` out altogether.
    const bool hasPublic = std::ranges::any_of(all, isOffered);
    std::erase_if(all, [&](const Candidate& one) {
      if (!options_.methods.empty()) return std::ranges::count(options_.methods, one.method->name) == 0;
      const bool overrides =
          isObjects(*one.method) && !one.owner->super.empty() && one.method->is(classfile::kPublic);
      if (overrides) leaveOut(one, "it is a method of Object; name it in --methods to have it called");
      return isObjects(*one.method) || (hasPublic && !isOffered(one));
    });
    std::set<std::string> restricted;
    for (const std::vector<std::string>& group : options_.oneThread) {
      for (const std::string& name : std::set(group.begin(), group.end())) {
        requireMethod("--one-thread", name, all);
        if (!restricted.insert(name).second)
          throw InputError("--one-thread", fmt::format("'{}' is in two lists; join them into one", name));
      }
    }
    return all;
  }

  void requireMethod(const char* option, const std::string& name, const std::vector<Candidate>& among) const {
    std::set<std::string> names;
    for (const Candidate& one : among) {
      if (one.method->name == name) return;
      if (!one.owner->super.empty()) names.insert(one.method->name);
    }
    throw InputError(option,
                     fmt::format("{} has no method '{}' to call; it has {}", subject_.dottedName, name,
                                 names.empty() ? "none" : fmt::format("{}", fmt::join(names, ", "))));
  }

  void leaveOut(const Candidate& one, std::string reason) {
    std::vector<std::string> types;
    std::ranges::transform(one.types, std::back_inserter(types), shortTypeName);
    plan_.leftOut.push_back(
        {fmt::format("{}({})", one.method->name, fmt::join(types, ", ")), std::move(reason)});
  }

  [[nodiscard]] Invocation invocationOf(const Candidate& one, const Values& arguments) const {
    std::vector<std::string> texts;
    std::vector<std::string> sources;
    std::ranges::transform(arguments, std::back_inserter(texts), textOf);
    std::ranges::transform(arguments, std::back_inserter(sources), sourceOf);
    Invocation made{
        {one.owner->refer(*one.method), {}, {arguments.begin(), arguments.end()}, one.method->span}};
    const bool constructs = made.call.constructs();
    if (!constructs && !one.method->is(classfile::kStatic)) made.call.receiver = ObjectId{0};
    made.text = fmt::format("{}({})", constructs ? "new " + subject_.dottedName : one.method->name,
                            fmt::join(texts, ", "));
    made.source = fmt::format("{}({})", calleeOf(one), fmt::join(sources, ", "));
    for (std::size_t group = 0; group < options_.oneThread.size(); ++group) {
      if (std::ranges::count(options_.oneThread[group], one.method->name) != 0) made.group = group;
    }
    return made;
  }

  [[nodiscard]] std::string calleeOf(const Candidate& one) const {
    if (one.method->name == "<init>") return "new " + type_;
    return (one.method->is(classfile::kStatic) ? type_ : "subject") + "." + one.method->name;
  }

  void addCalls(const Candidate& one) {
    if (const std::string* type = one.obstacle())
      return leaveOut(one, "it needs an argument of type " + shortTypeName(*type));
    for (const Values& arguments : combinations(one.values))
      plan_.calls.push_back(invocationOf(one, arguments));
  }

  /// Public ones first, and then those with the fewest parameters. One without any may be private.
  std::vector<Candidate> listConstructors() {
    std::vector<Candidate> all;
    const bool isInner = !subject_.outer.empty() && !subject_.is(classfile::kStatic);
    if (isInner || subject_.is(classfile::kAbstract | classfile::kInterface | classfile::kEnum)) return all;
    for (const MemberOutline& method : subject_.methods) {
      if (method.name == "<init>" && !method.is(classfile::kSynthetic) &&
          (!method.is(classfile::kPrivate) || method.descriptor == "()V"))
        all.push_back(candidateOf(subject_, method, {}));
    }
    std::ranges::stable_sort(all, {}, [](const Candidate& one) {
      return std::pair(!one.method->is(classfile::kPublic), one.types.size());
    });
    return all;
  }

  /// A capacity of 2 lets two threads meet, so the larger constants come first.
  void addConstructor(const Candidate& one) {
    if (one.obstacle() != nullptr) return;
    std::vector<Values> rows = combinations(one.values);
    std::ranges::reverse(rows);
    for (const Values& arguments : rows) plan_.constructors.push_back(invocationOf(one, arguments));
  }

  /// A call in which each parameter that takes no constant is left for the user to fill in.
  [[nodiscard]] std::string sketch(const Candidate& one, std::vector<std::string>* parameters) const {
    std::vector<std::string> arguments;
    for (std::size_t i = 0; i < one.types.size(); ++i) {
      const std::string type = sourceOfType(one.types[i]);
      if (one.values[i].empty()) {
        arguments.push_back(fmt::format("({}) null /* fill in */", type));
      } else if (parameters == nullptr) {
        arguments.push_back(sourceOf(one.values[i].back()));
      } else {
        arguments.emplace_back(1, static_cast<char>('a' + parameters->size() % 26));
        parameters->push_back(type + " " + arguments.back());
      }
    }
    return fmt::format("{}({})", calleeOf(one), fmt::join(arguments, ", "));
  }

  [[nodiscard]] std::string writeWrapper(const std::vector<Candidate>& constructors,
                                         std::vector<Candidate> methods) const {
    constexpr std::size_t kMostMethods = 6;
    const std::string package = classfile::binaryName(classfile::packageOf(subject_.name));
    const bool isBeside = !package.starts_with("java.") && !package.starts_with("javax.");
    const auto isHidden = [&](const Candidate& one) {
      return one.method->is(classfile::kPrivate) ||
             (!one.method->is(classfile::kPublic) &&
              (!isBeside || classfile::packageOf(one.owner->name) != classfile::packageOf(subject_.name)));
    };
    const auto constructor = std::ranges::find_if_not(constructors, isHidden);
    std::string text = fmt::format(
        "{0}public class {1} {{\n  private final {2} subject;\n\n  public {1}() throws Throwable {{\n    "
        "subject = {3};\n  }}\n",
        isBeside && !package.empty() ? "package " + package + ";\n\n" : "", wrapperName(subject_), type_,
        constructor != constructors.end() ? sketch(*constructor, nullptr) : "null /* fill in */");
    std::erase_if(methods, [&](const Candidate& one) { return isHidden(one) || one.owner->super.empty(); });
    std::stable_partition(methods.begin(), methods.end(),
                          [](const Candidate& one) { return one.obstacle() == nullptr; });
    std::set<std::string> names{"wait",     "notify", "notifyAll", "getClass", "toString",
                                "hashCode", "equals", "clone",     "finalize"};
    std::size_t count = 0;
    for (const Candidate& one : methods) {
      if (!names.insert(one.method->name).second || ++count > kMostMethods) continue;
      std::vector<std::string> parameters;
      const std::string call = sketch(one, &parameters);
      const std::string_view result = classfile::resultOf(one.method->descriptor);
      text += fmt::format("\n  public {} {}({}) throws Throwable {{ {}{}; }}",
                          result.size() == 1 ? sourceOfType(result) : "Object", one.method->name,
                          fmt::join(parameters, ", "), result == "V" ? "" : "return ", call);
    }
    return text + "\n}";
  }

  Outlines& outlines_;
  const ClassOutline& subject_;
  const ClassOptions& options_;
  std::string type_;  ///< The class, as source.
  ClassPlan plan_;
};

}  // namespace

ClassPlan planClass(Outlines& outlines, const std::string& owner, const ClassOptions& options) {
  const ClassOutline* subject = outlines.find(owner);
  ensure(subject != nullptr, "the class of a test exists");
  return Planner(outlines, *subject, options).plan();
}

void cannotConstruct(const ClassOutline& owner, const ClassPlan& plan, const std::string& reason) {
  rejectWithWrapper(owner, plan, reason);
}

}  // namespace jmm::subject
