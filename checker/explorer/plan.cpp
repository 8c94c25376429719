#include "checker/explorer/plan.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/result/ids.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::explorer {
namespace {

using namespace classfile;
using subject::Subject;
using vm::Op;

constexpr std::string_view kPlan = "jmmcheck/vm/Plan";
constexpr std::string_view kDriver = "jmmcheck/vm/Driver";
constexpr std::string_view kObject = "Ljava/lang/Object;";
constexpr std::string_view kThread = "Ljava/lang/Thread;";

Reference referenceTo(const subject::Member& member) {
  return {member.owner, member.name, member.descriptor};
}

class PlanWriter {
 public:
  explicit PlanWriter(const Subject& subject) : subject_(subject), out_(std::string(kPlan)) {}

  ClassFilePtr write() {
    const std::vector<std::string> main = writeCalls("main", subject_.main);
    const std::vector<std::string> after = writeCalls("after", subject_.after);
    for (std::size_t i = 0; i < subject_.threads.size(); ++i) {
      out_.addField(fmt::format("thread{}", i), kThread, kStatic);
      writeCall(fmt::format("body{}", i), subject_.threads[i].body);
    }
    out_.begin("main", "()V", kStatic);
    makeActors();
    for (const std::string& name : subject_.classes) {
      out_.pushString(name);
      out_.emit(Op::InvokeStatic, {kDriver, "initialise", "(Ljava/lang/String;)V"});
    }
    invokeAll(subject_.main, main);
    startActors();
    out_.end();
    out_.begin("after", "()V", kStatic);
    invokeAll(subject_.after, after);
    out_.end();
    writeObservations();
    return out_.finish();
  }

 private:
  void pushActor(std::size_t index) {
    out_.emit(Op::GetStatic, {kPlan, fmt::format("thread{}", index), kThread});
  }
  void pushObject(subject::ObjectId id) {
    out_.emit(Op::GetStatic, {kPlan, fmt::format("object{}", index(id)), kObject});
  }

  /// Returns the descriptor of what it leaves on the stack.
  std::string_view push(const subject::Call& call) {
    if (call.constructs()) {
      out_.emit(Op::New, call.method.owner);
      out_.emit(Op::Dup);
    }
    if (call.receiver) pushObject(*call.receiver);
    const auto parameters = parametersOf(call.method.descriptor);
    for (std::size_t i = 0; i < call.arguments.size(); ++i) {
      const subject::Argument& argument = call.arguments[i];
      if (const auto* constant = std::get_if<subject::Constant>(&argument)) {
        const std::string given = pushConstant(out_, *constant);
        if (!vm::isReference(given[0]) || !vm::isReference(parameters.at(i)[0]))
          out_.convert(given, parameters.at(i));
      } else if (const auto* object = std::get_if<subject::ObjectId>(&argument)) {
        pushObject(*object);
      } else {
        pushActor(index(std::get<subject::ActorId>(argument)));
      }
    }
    out_.emit(call.constructs() ? Op::InvokeSpecial
              : call.receiver   ? Op::InvokeVirtual
                                : Op::InvokeStatic,
              referenceTo(call.method));
    return call.constructs() ? kObject : resultOf(call.method.descriptor);
  }

  std::string_view push(const subject::FieldRead& read) {
    if (read.object) pushObject(*read.object);
    out_.emit(read.object ? Op::GetField : Op::GetStatic, referenceTo(read.field));
    return read.field.descriptor;
  }

  void writeCall(const std::string& name, const subject::Call& call) {
    out_.begin(name, "()V", kStatic);
    const std::string_view result = push(call);
    if (call.constructs()) {
      const std::string field = fmt::format("object{}", objects_++);
      out_.addField(field, kObject, kStatic);
      out_.emit(Op::PutStatic, {kPlan, field, kObject});
    } else {
      out_.convert(result, "V");
    }
    out_.end();
  }

  std::vector<std::string> writeCalls(std::string_view stem, const std::vector<subject::Call>& calls) {
    std::vector<std::string> names;
    for (const subject::Call& call : calls)
      writeCall(names.emplace_back(fmt::format("{}{}", stem, names.size())), call);
    return names;
  }

  void attempt(const subject::Call& call, const std::string& name) {
    out_.pushString(name);
    call.expected ? out_.pushString(*call.expected) : out_.convert("V", kObject);
    out_.pushString(fmt::format(" {} ", fmt::join(subject_.aborts, " ")));
    if (!call.tearsDown) {
      out_.convert("V", kObject);
    } else if (call.receiver) {
      pushObject(*call.receiver);
    } else {
      out_.pushString(call.method.owner);
    }
    out_.pushString(call.method.owner);
    out_.pushString(call.method.name);
    out_.emit(Op::InvokeStatic,
              {kDriver, "attempt", fmt::format("({0}{0}{0}{1}{0}{0})V", "Ljava/lang/String;", kObject)});
  }

  void invokeAll(const std::vector<subject::Call>& calls, const std::vector<std::string>& names) {
    for (std::size_t i = 0; i < calls.size(); ++i) {
      if (calls[i].expected || !subject_.aborts.empty()) {
        attempt(calls[i], names[i]);
      } else {
        out_.emit(Op::InvokeStatic, {kPlan, names[i], "()V"});
      }
    }
  }

  void makeActors() {
    for (std::size_t i = 0; i < subject_.threads.size(); ++i) {
      const subject::Actor& actor = subject_.threads[i];
      out_.pushString(actor.name);
      out_.pushString(fmt::format("body{}", i));
      out_.emit(Op::InvokeStatic,
                {kDriver, "actor", "(Ljava/lang/String;Ljava/lang/String;)Ljava/lang/Thread;"});
      out_.emit(Op::PutStatic, {kPlan, fmt::format("thread{}", i), kThread});
      if (!actor.handle) continue;
      out_.pushString(actor.handle->owner);
      out_.pushString(actor.handle->name);
      pushActor(i);
      out_.emit(Op::InvokeStatic,
                {"jmmcheck/vm/Vm", "preset", "(Ljava/lang/String;Ljava/lang/String;Ljava/lang/Object;)V"});
    }
  }

  /// Only actors that can name each other can tell that they are started one by one.
  void startActors() {
    const auto names = [](const subject::Actor& actor) {
      return actor.handle || std::ranges::any_of(actor.body.arguments, [](const subject::Argument& one) {
               return std::holds_alternative<subject::ActorId>(one);
             });
    };
    if (std::ranges::any_of(subject_.threads, names)) {
      out_.pushArray(subject_.threads.size(), [&](std::size_t i) { pushActor(i); });
      out_.pushInt(0);
      return out_.emit(Op::InvokeStatic, {kDriver, "startTogether", "([Ljava/lang/Object;I)V"});
    }
    for (std::size_t i = 0; i < subject_.threads.size(); ++i) {
      pushActor(i);
      out_.emit(Op::InvokeVirtual, {"java/lang/Thread", "start", "()V"});
    }
  }

  void writeObservations() {
    out_.begin("observe", "()V", kStatic);
    int column = 0;
    const auto observe = [&](const auto& source) {
      out_.pushInt(column++);
      out_.convert(push(source), kObject);
      out_.emit(Op::InvokeStatic, {kDriver, "observe", "(ILjava/lang/Object;)V"});
    };
    for (const subject::Column& one : subject_.columns) std::visit(observe, one.value);
    if (subject_.question) observe(subject_.question->holds);
    for (const subject::Condition& requirement : subject_.requirements) observe(requirement.holds);
    out_.end();
  }

  const Subject& subject_;
  vm::ClassWriter out_;
  std::size_t objects_ = 0;
};

}  // namespace

std::string pushConstant(vm::ClassWriter& out, const subject::Constant& constant) {
  switch (constant.kind) {
    case subject::Constant::Kind::Primitive:
      out.pushNumber(constant.descriptor[0], constant.bits);
      return constant.descriptor;
    case subject::Constant::Kind::Box:
      out.pushNumber(constant.descriptor[0], constant.bits);
      out.convert(constant.descriptor, kObject);
      break;
    case subject::Constant::Kind::String: out.pushString(constant.text); break;
    case subject::Constant::Kind::Enum:
      out.emit(Op::GetStatic, {classOf(constant.descriptor), constant.text, constant.descriptor});
      break;
    case subject::Constant::Kind::Class:
      out.pushString(constant.descriptor);
      out.emit(Op::InvokeStatic, {"jmmcheck/vm/Vm", "classOf", "(Ljava/lang/String;)Ljava/lang/Class;"});
      break;
    case subject::Constant::Kind::EmptyArray:
      out.pushInt(0);
      out.emit(Op::NewArrays, constant.descriptor);
      break;
    case subject::Constant::Kind::Null: out.convert("V", kObject); break;
  }
  return std::string(kObject);
}

void launch(vm::Machine& machine, const Subject& subject) {
  vm::Classes& classes = machine.runtime().classes;
  classes.define(PlanWriter(subject).write(), Origin::Jdk, true);
  machine.launch(classes.method(kDriver, subject.kind == subject::Kind::Main ? "runProgram" : "runTest"));
}

}  // namespace jmm::explorer
