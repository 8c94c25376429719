// A class with no threads of its own: every pair of its public methods runs on one instance, and is compared
// with the same two calls made one after the other.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "core/program/java_text.hpp"
#include "frontend/java/drivers/drivers.hpp"
#include "frontend/java/drivers/source_outlines.hpp"
#include "frontend/subject/call_pair.hpp"
#include "frontend/subject/constants.hpp"

namespace jmm::frontend {
namespace {

struct Call {
  Method* method = nullptr;
  Value firstConstant = 1;  ///< Its arguments count up from here.
};

enum class Order : std::uint8_t { Concurrent, Forward, Backward };

struct Pair {
  Class* subject = nullptr;
  std::array<Call, 2> calls;
  /// An exception that the calls can throw one after the other is a result, and any other an abnormal end.
  std::set<const Class*> expected;
  std::vector<std::string> notes;
};

bool takesString(World& world, const JavaType& type) {
  return type.isReference() && world.isSubclass(world.string(), world.classOf(type));
}

bool canPass(World& world, const JavaType& type) { return world.unboxed(type) || takesString(world, type); }

Value constantOf(Type type, Value number) {
  if (type == Type::Boolean) return number % 2;
  if (type == Type::Char) return 'a' + (number - 1) % 26;
  return isFloating(type) ? evaluate(conversionOp(Type::Int, type).value(), Type::Int, number) : number;
}

std::string stringOf(Value number) { return {static_cast<char>(constantOf(Type::Char, number))}; }

/// As Java source.
std::string describe(World& world, const Call& call) {
  std::vector<std::string> arguments;
  Value number = call.firstConstant;
  for (const JavaType& type : call.method->parameters) {
    const std::optional<Type> primitive = world.unboxed(type);
    if (!primitive) {
      arguments.push_back(takesString(world, type) ? '"' + stringOf(number) + '"'
                                                   : "null /* " + describe(type) + " */");
    } else {
      static constexpr std::array kForms{"{}", "(byte) {}", "(short) {}", "'{}'", "{}", "{}L", "{}f", "{}"};
      arguments.push_back(fmt::format(fmt::runtime(kForms.at(index(*primitive))),
                                      printValue(*primitive, constantOf(*primitive, number))));
    }
    ++number;
  }
  return fmt::format("{}({})", call.method->name, fmt::join(arguments, ", "));
}

class PairLowering {
 public:
  PairLowering(World& world, const Pair& pair) : world_(world), pair_(pair) {}

  /// With `readsLate`, the objects that the calls return are read after both.
  Program lower(const Bounds& bounds, Order order, bool readsLate, const ast::Expression* why) {
    Script script{Test::Kind::BareClass, pair_.subject->syntax->name.span, {pair_.subject}};
    script.main = [&](Evaluator& evaluator) {
      const bool needsInstance = !pair_.calls[0].method->isStatic || !pair_.calls[1].method->isStatic;
      evaluator.initialise(world_.home().top);
      evaluator.initialise(pair_.subject);
      if (needsInstance)
        instance_ = evaluator.construct(pair_.subject, plainConstructor(world_, pair_.subject));
      results_ = shown_ = {Term::constant(0), Term::constant(0)};
      if (order == Order::Concurrent) return;
      const std::size_t first = order == Order::Forward ? 0 : 1;
      call(evaluator, first);
      if (!readsLate) read(evaluator, first);
      call(evaluator, 1 - first);
      if (readsLate) read(evaluator, first);
      read(evaluator, 1 - first);
      returns = evaluator.flow().live();
    };
    for (std::size_t which = 0; order == Order::Concurrent && which < 2; ++which) {
      script.roots.push_back({which == 0 ? "first" : "second", pair_.calls[which].method->span,
                              [this, which](Evaluator& evaluator) {
                                call(evaluator, which);
                                read(evaluator, which);
                              }});
    }
    script.epilogue = [&](Evaluator& evaluator) { observe(evaluator, why); };
    Program program = frontend::lower(world_, script, bounds);
    program.prints.clear();
    program.notes.insert(program.notes.end(), pair_.notes.begin(), pair_.notes.end());
    return program;
  }

  [[nodiscard]] bool returnsObject(std::size_t which) const {
    const JavaType& type = pair_.calls[which].method->result;
    return type.isReference() && type.declared != world_.string() && !world_.unboxed(type);
  }

  std::set<const Class*>* thrown = nullptr;  ///< If set, every exception is a result and is listed here.
  bool returns = false;

 private:
  /// Where an exception is a result, every result is a reference.
  [[nodiscard]] bool mayThrow() const { return thrown != nullptr || !pair_.expected.empty(); }

  void call(Evaluator& evaluator, std::size_t which) {
    Method* method = pair_.calls[which].method;
    Evaluator::Terms arguments;
    if (!method->isStatic) arguments.push_back(instance_);
    Value number = pair_.calls[which].firstConstant;
    for (const JavaType& type : method->parameters) {
      const std::optional<Type> primitive = world_.unboxed(type);
      const Term value =
          primitive ? Term::constant(constantOf(*primitive, number)) : evaluator.intern(stringOf(number));
      arguments.push_back(primitive && type.isReference() ? evaluator.box(value, *primitive) : value);
      ++number;
    }
    const auto body = [&] {
      const Term result = evaluator.invoke(method, arguments);
      if (method->result.isVoid()) return mayThrow() ? evaluator.intern("returns") : Term::constant(0);
      return mayThrow() && method->result.isPrimitive() ? evaluator.box(result, method->result.representation)
                                                        : result;
    };
    const auto classOf = [&](ObjectId id) { return evaluator.heap().object(id).type; };
    const auto handler = [&](Term exception) {
      return evaluator.split(exception, classOf, [&](const ObjectSet& group) {
        const Class* type = classOf(group[0]);
        const bool isResult = type->binaryName != "java.lang.AssertionError" &&
                              (thrown != nullptr || pair_.expected.contains(type));
        if (!isResult) evaluator.raise(exception);
        if (isResult && thrown != nullptr) thrown->insert(type);
        return evaluator.intern("throws " + type->shownName());
      });
    };
    const Term result = mayThrow() ? evaluator.catching(body, handler) : body();
    if (evaluator.flow().live()) results_[which] = result;
  }

  void read(Evaluator& evaluator, std::size_t which) {
    const Term shown = returnsObject(which) ? describeObject(evaluator, results_[which], 0) : results_[which];
    if (evaluator.flow().live()) shown_[which] = shown;
  }

  /// A string with the object's fields, as the calling thread reads them.
  Term describeObject(Evaluator& evaluator, Term reference, int depth) {
    constexpr int kDeepest = 2;
    const auto classOf = [&](ObjectId id) { return evaluator.heap().object(id).type; };
    return evaluator.split(reference, classOf, [&](const ObjectSet& group) {
      Class* type = classOf(group[0]);
      if (type == nullptr || type == world_.string() || type->boxes) return reference;
      if (type->element && depth < kDeepest)
        return evaluator.callLibrary("jmmcheck.AnyArray", "show", {reference});
      const auto printer = [&] {
        return world_.dispatch(type, world_.findMethods(world_.object(), "toString").at(0))->owner;
      };
      Parts parts;
      if (world_.isSubclass(type, world_.library("java.lang.Enum")) ||
          (depth == 0 && type->isLibrary && printer() != world_.object())) {
        evaluator.show(parts, reference, Type::Reference);
        return evaluator.newString(std::move(parts));
      }
      if (depth == kDeepest || type->isLibrary || type->isLambda) return evaluator.intern(type->shownName());
      evaluator.append(parts, {type->shownName() + "{"});
      const char* separator = "";
      for (auto ancestor = type->ancestors.rbegin(); ancestor != type->ancestors.rend(); ++ancestor) {
        for (Field* field : (*ancestor)->isLibrary ? std::vector<Field*>{} : (*ancestor)->fields) {
          if (field->isStatic || field->storage != Field::Storage::Shared) continue;
          evaluator.append(parts, {std::exchange(separator, ", ") + field->name + "="});
          const Term value = evaluator.readField(field, reference);
          const bool nests = field->representation == Type::Reference;
          evaluator.show(parts, nests ? describeObject(evaluator, value, depth + 1) : value,
                         field->representation);
        }
      }
      evaluator.append(parts, {"}"});
      return evaluator.newString(std::move(parts));
    });
  }

  void observe(Evaluator& evaluator, const ast::Expression* why) {
    std::vector<std::pair<std::string, JavaType>> parameters;
    Evaluator::Terms arguments;
    for (std::size_t which = 0; which < 2; ++which) {
      const JavaType& type = pair_.calls[which].method->result;
      if (type.isVoid() && !mayThrow()) continue;
      const std::string name = fmt::format("r{}", which + 1);
      evaluator.addColumn(name, shown_[which], mayThrow() ? Type::Reference : type.representation);
      parameters.emplace_back(name, mayThrow() ? JavaType::of(world_.object()) : type);
      arguments.push_back(results_[which]);
    }
    if (returnsObject(0) && returnsObject(1)) {
      evaluator.addColumn("same", evaluator.flow().compute(Op::Eq, Type::Reference, results_[0], results_[1]),
                          Type::Boolean);
    }
    if (why == nullptr) return;
    Method* question = world_.wrap(*why, pair_.subject, true, parameters, Type::Boolean);
    evaluator.addCondition(evaluator.invoke(question, arguments), why->span, true);
  }

  World& world_;
  const Pair& pair_;
  Term instance_;
  std::array<Term, 2> results_;
  std::array<Term, 2> shown_;
};

[[noreturn]] void throwScenario(World& world, Class* subject, const std::vector<Method*>& methods,
                                const Span& span, const std::string& reason) {
  const std::string name = dottedName(*subject);
  std::string text = subject->package.empty() ? "" : fmt::format("package {};\n\n", subject->package);
  if (std::any_of(methods.begin(), methods.end(), [](const Method* method) { return !method->isStatic; })) {
    const std::vector<Method*> constructors = world.findMethods(subject, "<init>");
    const std::string call =
        constructors.empty() ? "()"
                             : describe(world, Call{constructors[0]}).substr(std::string("<init>").size());
    text += fmt::format("final {0} subject = new {0}{1};\n\n", name, call);
  }
  for (std::size_t which = 0; which < 2; ++which) {
    Method* method = methods[std::min(which, methods.size() - 1)];
    const std::string result = method->result.isVoid() ? "" : fmt::format("var r{} = ", which + 1);
    text += fmt::format("thread {} {{ {}{}.{}; }}\n", which == 0 ? "first" : "second", result,
                        method->isStatic ? name : "subject",
                        describe(world, Call{method, static_cast<Value>(which) + 1}));
  }
  text.pop_back();
  throw InputError(fmt::format("{}:{}:{}", span.file->path, span.line, span.column),
                   fmt::format("{} cannot be driven as a bare class: {}. Save this beside it as "
                               "scenario.mj, adapt it, and check that:\n\n{}",
                               name, reason, text));
}

std::vector<Method*> drivenMethods(World& world, Class* subject) {
  std::vector<Method*> methods = methodsInOrder(world, subject);
  for (Field* field : subject->fields) world.typeOf(field);
  std::erase_if(methods, [](const Method* method) {
    return method->visibility == Visibility::Private || method->isAbstract;
  });
  const auto isHidden = [](const Method* method) {
    return !method->syntax->modifiers.has("public") && !method->owner->isInterface;
  };
  // Tutorials often leave `public` out altogether.
  if (!std::all_of(methods.begin(), methods.end(), isHidden)) std::erase_if(methods, isHidden);
  for (Method* method : methods) world.withSignature(method);
  for (const Method* method : methods) {
    if (!method->isStatic && plainConstructor(world, subject) == nullptr) {
      throwScenario(world, subject, methods, subject->syntax->name.span,
                    "it cannot be constructed with no arguments");
    }
    for (const JavaType& type : method->parameters) {
      if (!canPass(world, type))
        throwScenario(world, subject, methods, method->span,
                      fmt::format("{} takes a {}", method->name, describe(type)));
    }
  }
  return methods;
}

/// Makes the two calls in each order, to learn what they throw. Returns false if both orders block.
bool rehearse(World& world, Pair& pair) {
  bool returns = false;
  std::set<const Class*> thrown;
  for (const Order order : {Order::Forward, Order::Backward}) {
    PairLowering trial(world, pair);
    trial.thrown = &thrown;
    const Program program = trial.lower({.deadline = world.deadline}, order, false, nullptr);
    const auto& code = program.threads.at(0).code;
    const auto blocks = [](const Instruction& instruction) {
      return std::holds_alternative<RoundEnd>(instruction.action);
    };
    returns = returns || trial.returns || std::none_of(code.begin(), code.end(), blocks);
  }
  pair.expected = std::move(thrown);
  return returns;
}

bool mayReturn(World& world, Pair& pair) {
  try {
    return rehearse(world, pair);
  } catch (const LimitReached&) {
    return true;  // It comes up again when the pair is checked, and makes the verdict incomplete.
  }
}

/// The pairs' results differ in type, so a condition on them is about the pairs that it fits.
void keepFitting(World& world, std::vector<Pair>& pairs, const ast::Expression& why) {
  std::exception_ptr first;
  std::erase_if(pairs, [&](const Pair& pair) {
    try {
      PairLowering(world, pair).lower({.deadline = world.deadline}, Order::Forward, false, &why);
      return false;
    } catch (const InputError&) {
      if (!first) first = std::current_exception();
      return true;
    }
  });
  if (pairs.empty()) std::rethrow_exception(first);
}

jmm::subject::CallPair callsOf(World& world, const Pair& pair) {
  SourceOutlines names(world, SourceOutlines::Depth::Names);
  const std::string owner = names.nameOf(pair.subject);
  jmm::subject::CallPair described{{jmm::subject::Kind::Class, "", owner, {}, {owner}}};
  for (std::size_t which = 0; which < 2; ++which) {
    Method* method = pair.calls[which].method;
    jmm::subject::Call call{{names.nameOf(method->owner), method->name, names.descriptorOf(method)}};
    if (!method->isStatic) {
      described.subject.main = {{{owner, "<init>", "()V"}}};
      call.receiver = jmm::subject::ObjectId{0};
    }
    Value number = pair.calls[which].firstConstant;
    for (const JavaType& type : method->parameters) {
      const std::optional<Type> primitive = world.unboxed(type);
      call.arguments.emplace_back(
          primitive
              ? jmm::subject::wholeConstant(names.descriptorOf(type),
                                            isFloating(*primitive) ? number : constantOf(*primitive, number))
              : jmm::subject::stringConstant(stringOf(number)));
      ++number;
    }
    described.subject.threads.push_back({which == 0 ? "first" : "second", std::move(call)});
    if (!method->result.isVoid() || !pair.expected.empty())
      described.columns.push_back(fmt::format("r{}", which + 1));
  }
  if (PairLowering(world, pair).returnsObject(0) && PairLowering(world, pair).returnsObject(1))
    described.columns.emplace_back("same");
  for (const Class* thrown : pair.expected) described.thrown.push_back(thrown->shownName());
  return described;
}

}  // namespace

std::vector<Scenario> bareClass(const FilePtr& file, Class* subject) {
  World& world = file->world;
  const std::vector<Method*> methods = drivenMethods(world, subject);
  const auto labelOf = [&](const Pair& pair) {
    return describe(world, pair.calls[0]) + " | " + describe(world, pair.calls[1]);
  };
  std::vector<Pair> pairs;
  std::vector<std::string> notes;
  for (std::size_t i = 0; i < methods.size(); ++i) {
    for (std::size_t j = i; j < methods.size(); ++j) {
      Pair pair{subject,
                {Call{methods[i]}, Call{methods[j], static_cast<Value>(methods[i]->parameters.size()) + 1}}};
      if (mayReturn(world, pair)) {
        pairs.push_back(pair);
      } else {
        notes.push_back(
            fmt::format("{} is left out, since it waits for ever in either order", labelOf(pair)));
      }
    }
  }
  if (pairs.empty())
    throwScenario(world, subject, methods, subject->syntax->name.span,
                  "every pair of its methods waits for ever");
  const ast::Expression* why = file->question ? &file->question->expression : nullptr;
  if (why != nullptr) keepFitting(world, pairs, *why);
  pairs[0].notes = notes;
  std::vector<Scenario> scenarios;
  for (const Pair& pair : pairs) {
    const auto in = [&](Order order, bool readsLate) {
      return lowering(file, [=](World& locked, const Bounds& bounds) {
        return PairLowering(locked, pair).lower(bounds, order, readsLate, why);
      });
    };
    Scenario scenario{
        labelOf(pair), in(Order::Concurrent, false), {in(Order::Forward, false), in(Order::Backward, false)}};
    if (PairLowering(world, pair).returnsObject(0)) scenario.references.push_back(in(Order::Forward, true));
    if (PairLowering(world, pair).returnsObject(1)) scenario.references.push_back(in(Order::Backward, true));
    scenario.pair = std::make_shared<jmm::subject::CallPair>(callsOf(world, pair));
    scenarios.push_back(std::move(scenario));
  }
  return scenarios;
}

}  // namespace jmm::frontend
