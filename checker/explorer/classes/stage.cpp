#include "checker/explorer/classes/stage.hpp"

#include <fmt/format.h>

#include "checker/explorer/classes/reading.hpp"
#include "checker/explorer/naming.hpp"
#include "checker/explorer/plan.hpp"
#include "checker/explorer/remarks.hpp"
#include "checker/vm/calls.hpp"
#include "checker/vm/natives/natives.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::explorer::classes {
namespace {

using vm::Op;

constexpr std::string_view kScenarios = "jmmcheck/vm/Scenarios";
constexpr std::string_view kPlan = "jmmcheck/vm/Plan";
constexpr std::string_view kObjectType = "Ljava/lang/Object;";

void writeCall(vm::ClassWriter& out, const std::string& name, const subject::Call& call) {
  out.begin(name, "()Ljava/lang/Object;", classfile::kStatic);
  if (call.constructs()) {
    out.emit(Op::New, call.method.owner);
    out.emit(Op::Dup);
  }
  if (call.receiver) out.emit(Op::GetStatic, {kScenarios, "subject", kObjectType});
  const auto parameters = classfile::parametersOf(call.method.descriptor);
  for (std::size_t i = 0; i < call.arguments.size(); ++i) {
    const std::string given = pushConstant(out, std::get<subject::Constant>(call.arguments[i]));
    if (!vm::isReference(given[0]) || !vm::isReference(parameters.at(i)[0]))
      out.convert(given, parameters.at(i));
  }
  out.emit(call.constructs() ? Op::InvokeSpecial
           : call.receiver   ? Op::InvokeVirtual
                             : Op::InvokeStatic,
           {call.method.owner, call.method.name, call.method.descriptor});
  const std::string_view result = classfile::resultOf(call.method.descriptor);
  if (!call.constructs() && !vm::isReference(result[0])) out.convert(result, kObjectType);
  out.end();
}

classfile::ClassFilePtr writePlan(const Task& task) {
  vm::ClassWriter out{std::string(kPlan)};
  for (std::size_t i = 0; i < task.plan.calls.size(); ++i)
    writeCall(out, fmt::format("call{}", i), task.plan.calls[i].call);
  for (std::size_t i = 0; i < task.plan.constructors.size(); ++i)
    writeCall(out, fmt::format("make{}", i), task.plan.constructors[i].call);
  if (task.plan.constructors.empty()) {
    const subject::Constant name{subject::Constant::Kind::String, "", 0, task.outline.name};
    writeCall(out, "make0", {{"jmmcheck/vm/Driver", "initialise", "(Ljava/lang/String;)V"}, {}, {name}});
  }
  // System.exit ends in this.
  out.begin("observe", "()V", classfile::kStatic);
  out.end();
  return out.finish();
}

/// No short cut may stand in for the class that is checked.
vm::Settings settingsFor(const Task& task) {
  vm::Settings settings = task.options.machine;
  const std::string& name = task.outline.name;
  settings.checkedClass = name.substr(0, name.find('$'));
  settings.memoryBytes /= std::max<std::size_t>(task.options.jobs, 1);
  if (name.starts_with("java/util/concurrent/")) {
    settings.summaries.locks &= !name.starts_with("java/util/concurrent/locks/");
    settings.summaries.pools = settings.summaries.spins = false;
  } else if (name.starts_with("java/") || name.starts_with("sun/") || name.starts_with("jdk/")) {
    settings.summaries.caches = false;
    settings.summaries.joins &= name != "java/lang/Thread";
  }
  return settings;
}

/// A library's class that is checked counts as the user's own code, with those that it extends or contains.
void adopt(vm::Classes& classes, vm::Class& type) {
  if (type.origin != vm::Origin::Library) return;
  type.origin = vm::Origin::User;
  if (type.super != nullptr) adopt(classes, *type.super);
  for (const classfile::InnerClass& entry : type.file->innerClasses()) {
    vm::Class* inner = entry.inner.starts_with(type.name + '$') ? classes.find(entry.inner) : nullptr;
    if (inner != nullptr) adopt(classes, *inner);
  }
}

}  // namespace

Stage::Stage(const Task& task, Director& director)
    : task_(task),
      director_(director),
      machine_(task.test.classes, settingsFor(task)),
      places_(*task.test.sources, runtime().classes.load(task.outline.name)),
      board_(runtime().heap.allocateConstant(runtime().classes.shape(
          "board", std::string(kObject - kPhase, 'I') + std::string(task.slots(), 'L')))) {
  vm::Runtime& vm = runtime();
  vm.classes.define(writePlan(task), vm::Origin::Jdk, true);
  for (std::size_t i = 0; i < task.plan.calls.size(); ++i)
    methods_.push_back(vm.classes.method(kPlan, fmt::format("call{}", i)).id);
  bindContents(vm);
  for (const char* name : {"next", "returned", "threw", "maker"})
    bindOwn(vm, kScenarios, name, [](vm::Call& native) { native.vm.scenarios(native); });
  vm.scenarios = [this](vm::Call& native) { serve(native); };
  machine_.launch(vm.classes.method(kScenarios, "run"));
  locatingErrors(vm, places_, [&] {
    walk_ = std::make_unique<Walk>(machine_, task.options.reduces, task.options.deadline);
  });
  // Its initialiser has run as a library's, which may probe the host.
  adopt(vm.classes, vm.classes.load(task.outline.name));
}

void Stage::startActors(std::size_t last) {
  vm::Runtime& vm = runtime();
  const vm::Field& actors = vm.classes.field(kScenarios, "actors");
  const vm::Ref array = vm.heap.referenceAt(actors.holder->statics + actors.offset);
  for (std::size_t actor = 1; actor <= last; ++actor) {
    vm::Thread& thread = vm.threads.add();
    const std::array<vm::Slot, 1> arguments{static_cast<vm::Slot>(actor)};
    vm::Calls(vm).start(thread, vm.classes.method(kScenarios, "work"), arguments);
    vm::attachThread(vm, thread,
                     vm.heap.referenceAt(array + vm::kHeaderCells + static_cast<vm::Cell>(actor)));
    set(kThread, actor, thread.index);
  }
}

void Stage::offerMaker(vm::Call& native) {
  const auto& constructors = task_.plan.constructors;
  constructor_ = static_cast<std::size_t>(native[0]);
  if (constructor_ >= std::max<std::size_t>(constructors.size(), 1)) {
    subject::cannotConstruct(
        task_.outline, task_.plan,
        fmt::format("{} throws {}", constructors.empty() ? "its initialiser" : constructors.back().text,
                    simpleName(native.vm.heap.classOf(native.object(1)))));
  }
  native.returns(vm::Slot{native.vm.classes.method(kPlan, fmt::format("make{}", constructor_)).id});
}

void Stage::takeResult(vm::Call& native, std::size_t actor) {
  Answer answer;
  const auto call = static_cast<CallId>(get(kCalling, actor) - 1);
  if (task_.plan.calls[call].call.method.descriptor.ends_with(")V")) {
    answer.kind = Answer::Kind::Nothing;
  } else if (native[2] != 0) {
    answer = {Answer::Kind::Object, native.text(2)};
  } else if (auto text = textOfValue(native.vm, native.ref(1))) {
    answer = {Answer::Kind::Value, std::move(*text)};
  } else {
    return;
  }
  if (ignored_.contains(call) && answer.text != "null") answer.text = kAnyValue;
  native.returns(true);
  director_.finish(native, actor, std::move(answer), native[2] != 0 ? native.ref(1) : 0);
}

void Stage::serve(vm::Call& native) {
  const std::string_view name = native.method.name;
  if (name == "maker") return offerMaker(native);
  if (name == "notePartlyRead") {
    partlyRead_.insert(simpleName(native.vm.heap.classOf(native.object(0))));
    return;
  }
  if (!walk_) return native.stops();
  const auto actor = static_cast<std::size_t>(native[0]);
  if (name == "returned") return takeResult(native, actor);
  if (name == "threw") {
    const std::string& type = native.vm.heap.classOf(native.object(1)).name;
    return director_.finish(native, actor, {Answer::Kind::Thrown, type}, 0);
  }
  if (get(kCalling, actor) != 0) set(kCalling, actor, 0);
  const std::optional<CallId> call = director_.next(native, actor);
  if (call) set(kCalling, actor, static_cast<vm::Slot>(*call) + 1);
  native.returns(call ? methods_[*call] : -1);
}

}  // namespace jmm::explorer::classes
