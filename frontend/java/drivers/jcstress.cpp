// A @JCStressTest. Its annotations are recognised by their simple names, so no jcstress jar is needed.

#include <fmt/format.h>

#include "frontend/java/drivers/drivers.hpp"

namespace jmm::frontend {
namespace {

const ast::Annotation* annotationOf(const Class& declared, std::string_view name) {
  return declared.syntax != nullptr ? declared.syntax->modifiers.annotation(name) : nullptr;
}

bool isThread(const Class* declared) {
  return declared != nullptr && declared->binaryName == "java.lang.Thread";
}

class JcstressTest {
 public:
  JcstressTest(World& world, Class* test) : world_(world), test_(test) {
    for (const auto& argument : annotationOf(*test, "JCStressTest")->arguments) {
      terminates_ = !argument.values.empty() && argument.values[0].word.text == "Termination";
    }
    for (const char* role : {"Actor", "Signal", "Arbiter"}) {
      for (Method* method : methodsInOrder(world, test)) {
        if (method->syntax->modifiers.annotation(role) != nullptr) addActor(method);
      }
      if (actors_.empty()) throw InputError(test->syntax->name.span, "this test has no @Actor");
    }
    if (!terminates_ && result_ == nullptr)
      throw InputError(test->syntax->name.span, "no @Actor or @Arbiter of this test takes a result object");
    addRules(test);
  }

  Program lower(const Bounds& bounds, const ast::Expression* why) {
    if (why != nullptr && result_ == nullptr)
      throw InputError(why->span, "a Termination test has no result to ask about");
    Method* question = why != nullptr ? world_.wrap(*why, result_, false, {}, Type::Boolean) : nullptr;
    std::map<const Class*, Term> instances;
    Script script{Test::Kind::Jcstress, test_->syntax->name.span, {shared_.begin(), shared_.end()}};
    script.main = [&](Evaluator& evaluator) {
      for (Class* declared : shared_)
        instances[declared] = evaluator.construct(declared, plainConstructor(world_, declared));
    };
    for (Method* actor : actors_) {
      const auto run = [&, actor](Evaluator& evaluator) {
        Evaluator::Terms arguments;
        if (!actor->isStatic) arguments.push_back(instances[test_]);
        for (const JavaType& type : actor->parameters) {
          // A @Signal may take the thread of the actor.
          arguments.push_back(
              isThread(type.declared)
                  ? evaluator.callLibrary("jmmcheck.Checker", "threadBlock", {Term::constant(0)})
                  : instances[type.declared]);
        }
        evaluator.invoke(actor, arguments);
      };
      script.roots.push_back(
          {actor->name, actor->span, run, actor->syntax->modifiers.annotation("Arbiter") != nullptr});
    }
    script.epilogue = [&](Evaluator& evaluator) {
      if (terminates_) return;
      for (Field* field : result_->fields) {
        if (field->isStatic || field->name == "jcstress_trap") continue;
        evaluator.addColumn(field->name, evaluator.readField(field, instances[result_]),
                            field->representation);
      }
      if (question != nullptr)
        evaluator.addCondition(evaluator.invoke(question, {instances[result_]}), question->span, true);
    };
    Program program = frontend::lower(world_, script, bounds);
    program.spelling = terminates_ ? Spelling::Termination : Spelling::Jcstress;
    program.grades = rules_;
    program.prints.clear();
    return program;
  }

 private:
  void share(Class* declared, const Span& span) {
    if (std::find(shared_.begin(), shared_.end(), declared) != shared_.end()) return;
    if (plainConstructor(world_, declared) == nullptr) {
      throw InputError(
          span, fmt::format("jcstress needs to construct {} with no arguments", declared->shownName()));
    }
    shared_.push_back(declared);
  }

  void addActor(Method* method) {
    share(test_, test_->syntax->name.span);
    actors_.push_back(world_.withSignature(method));
    for (std::size_t i = 0; i < method->parameters.size(); ++i) {
      Class* declared = method->parameters[i].declared;
      const Span& span = method->syntax->parameters[i].type->span;
      if (terminates_ && isThread(declared)) continue;
      if (declared != nullptr) world_.link(declared);
      const auto isState = [](const Class* ancestor) { return annotationOf(*ancestor, "State") != nullptr; };
      if (declared != nullptr &&
          (declared->name.ends_with("_Result") || annotationOf(*declared, "Result") != nullptr)) {
        if (result_ != nullptr && result_ != declared)
          throw InputError(span, "the methods of a test must take one class of result");
        result_ = declared;
      } else if (declared == nullptr ||
                 std::none_of(declared->ancestors.begin(), declared->ancestors.end(), isState)) {
        throw InputError(span, "this parameter must be a result or a @State");
      }
      share(declared, span);
    }
  }

  std::string stringOf(const ast::Expression& expression, Class* owner) {
    const Node& value = (*world_.wrap(expression, owner, true, {}, std::nullopt)->body)[0];
    if (value.kind != Node::Kind::String)
      throw InputError(expression.span, "a constant string is expected here");
    return value.text;
  }

  void addRule(const ast::Annotation& annotation, Class* owner) {
    GradeRule rule{{}, Grade::Forbidden};
    for (const auto& argument : annotation.arguments) {
      for (const ast::Annotation& nested : argument.nested) addRule(nested, owner);
      for (const ast::Expression& value : argument.values) {
        if (argument.name == "id") rule.ids.push_back(stringOf(value, owner));
        if (argument.name == "desc") rule.description = stringOf(value, owner);
        if (argument.name != "expect") continue;
        const std::string& word = value.word.text;
        if (word == "ACCEPTABLE") {
          rule.grade = Grade::Acceptable;
        } else if (word == "ACCEPTABLE_INTERESTING" || word == "ACCEPTABLE_SPEC") {
          rule.grade = Grade::Interesting;
        } else if (word != "FORBIDDEN" && word != "UNKNOWN") {
          throw InputError(value.span, "ACCEPTABLE, ACCEPTABLE_INTERESTING or FORBIDDEN is expected here");
        }
      }
    }
    if (rule.ids.empty()) rule.ids.emplace_back();
    if (annotation.name == "Outcome") rules_.push_back(std::move(rule));
  }

  /// A class that lists no outcomes has those of its superclass.
  void addOwnRules(Class* owner) {
    world_.link(owner);
    const std::size_t before = rules_.size();
    for (Class* ancestor : owner->ancestors) {
      if (rules_.size() > before || ancestor->isLibrary) break;
      for (const ast::Annotation& annotation : ancestor->syntax->modifiers.annotations) {
        if (annotation.name == "Outcome" || annotation.name == "Outcomes") addRule(annotation, ancestor);
      }
    }
  }

  void addRules(Class* owner) {
    if (const ast::Annotation* meta = annotationOf(*owner, "JCStressMeta")) {
      const bool namesClass = meta->arguments.size() == 1 && meta->arguments[0].values.size() == 1 &&
                              meta->arguments[0].values[0].kind == ast::Expression::Kind::ClassLiteral;
      if (!namesClass) throw InputError(meta->span, "@JCStressMeta takes one class");
      addOwnRules(world_.classOf(world_.resolve(*meta->arguments[0].values[0].type, owner->scope)));
    }
    addOwnRules(owner);
  }

  World& world_;
  Class* test_;
  bool terminates_ = false;
  std::vector<Method*> actors_;
  std::vector<Class*> shared_;  ///< The classes of which the actors share one instance.
  Class* result_ = nullptr;
  std::vector<GradeRule> rules_;
};

}  // namespace

bool isJcstressTest(const Class& declared) { return annotationOf(declared, "JCStressTest") != nullptr; }

Scenario jcstressTest(const FilePtr& file, Class* test) {
  const ast::Expression* why = file->question ? &*file->question : nullptr;
  return {"", lowering(file, [test, why](World& world, const Bounds& bounds) {
            return JcstressTest(world, test).lower(bounds, why);
          })};
}

}  // namespace jmm::frontend
