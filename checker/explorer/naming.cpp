#include "checker/explorer/naming.hpp"

#include <fmt/format.h>

#include <deque>
#include <optional>
#include <unordered_set>

#include "core/program/java_text.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Cell;
using vm::Code;
using vm::Thread;

/// Searches outwards from the user's variables, the nearest first.
class PathFinder {
 public:
  PathFinder(const Runtime& runtime, Ref wanted) : vm_(runtime), wanted_(wanted) {}

  /// If the JDK's or a library's fields lead the last part of the way, the name is that of what has them.
  std::optional<std::string> run() {
    for (std::size_t id = 0; id < vm_.classes.size(); ++id) {
      const Class& type = vm_.classes.at(id);
      if (type.origin == Origin::User && type.statics != 0) expand(type.statics, "");
    }
    if (vm_.turn.thread->index < vm_.threads.size()) addLocals(*vm_.turn.thread);
    for (std::size_t i = 0; i < vm_.threads.size(); ++i) addLocals(vm_.threads[i]);
    constexpr std::size_t kMaxObjects = 20'000;
    for (; !open_.empty() && seen_.size() < kMaxObjects; open_.pop_front()) {
      if (open_.front().first == wanted_) return open_.front().second;
      expand(open_.front().first, open_.front().second);
    }
    return std::nullopt;
  }

 private:
  void add(Slot value, std::string name) {
    if (value != 0 && seen_.insert(static_cast<Ref>(value)).second)
      open_.emplace_back(value, std::move(name));
  }

  void addLocals(const Thread& thread) {
    for (std::size_t depth = thread.frames.size(); depth-- > 0;) {
      const Frame& frame = thread.frames[depth];
      if (frame.method->holder->origin != Origin::User) continue;
      const Code& code = *frame.method->code;
      const auto kinds = code.kindsAt(frame.index());
      const int offset = code.facts[frame.index()].offset;
      for (const classfile::LocalVariable& local : code.source.locals) {
        if (offset >= local.start && offset < local.start + local.length &&
            local.slot < thread.slotsOf(depth) && kinds[local.slot] == SlotKind::Reference) {
          add(thread.slots[frame.base + local.slot], local.name == "this" ? "" : std::string(local.name));
        }
      }
    }
  }

  void expand(Ref object, const std::string& name) {
    const Class& type = vm_.heap.classOf(object);
    if (type.name == "java/lang/Class" || type.name == "java/lang/Thread") return;
    for (const Field* field : type.layout) {
      if (!isReference(field->type())) continue;
      const bool isUsers = field->holder->origin == Origin::User && !field->holder->isHidden;
      std::string_view own = field->name;
      if (!isUsers && vm_.heap[object + field->offset] == wanted_ && !name.empty() &&
          vm_.heap.classOf(wanted_).elementType != 0 &&
          !type.name.starts_with("java/util/concurrent/atomic/")) {
        add(wanted_, fmt::format("{}.{}", name, own));
      }
      if (own.starts_with("val$")) own.remove_prefix(4);
      add(vm_.heap[object + field->offset], !isUsers                             ? name
                                            : own.find('$') != std::string::npos ? ""
                                                                                 : std::string(own));
    }
    for (Cell i = 0; isReference(type.elementType) && i < vm_.heap.lengthOf(object); ++i) {
      add(vm_.heap[object + kHeaderCells + i], name.empty() ? "" : fmt::format("{}[{}]", name, i));
    }
  }

  const Runtime& vm_;
  Ref wanted_;
  std::deque<std::pair<Ref, std::string>> open_;
  std::unordered_set<Ref> seen_;
};

}  // namespace

std::string simpleName(const Class& type) {
  if (type.element != nullptr) return simpleName(*type.element) + "[]";
  if (type.name == "jmmcheck/vm/Console") return "out";
  if (type.isHidden && !type.interfaces.empty()) return simpleName(*type.interfaces[0]);
  const std::string name = classfile::shortName(type.name);
  std::string last = name.substr(name.rfind('.') + 1);
  if (last.find_first_not_of("0123456789") != std::string::npos || type.super == nullptr) return last;
  return simpleName(type.interfaces.empty() ? *type.super : *type.interfaces[0]);
}

std::string nameOfObject(const Runtime& vm, Ref object) {
  const Class& type = vm.heap.classOf(object);
  if (type.name == "java/lang/Class") return simpleName(vm.objects.classIn(object)) + ".class";
  const std::string name = PathFinder(vm, object).run().value_or("");
  return name.empty() ? simpleName(type) : name;
}

std::string nameOfVariable(const Runtime& vm, const Access& access) {
  const Class& type = vm.heap.classOf(access.object);
  const std::size_t index = access.cell - access.object - kHeaderCells;
  const Field* field = index < type.layout.size() ? type.layout[index] : nullptr;
  if (field != nullptr && field->holder->origin == Origin::User) {
    return field->is(classfile::kStatic) ? std::string(field->name)
                                         : fmt::format("{}.{}", simpleName(*field->holder), field->name);
  }
  if (field != nullptr && field->is(classfile::kStatic))
    return fmt::format("{}.{}", simpleName(*field->holder), field->name);
  const std::string name = nameOfObject(vm, access.object);
  if (type.elementType != 0 && access.cell >= access.object + kHeaderCells)
    return fmt::format("{}[{}]", name, index);
  return field == nullptr || type.name.starts_with("java/util/concurrent/atomic/")
             ? name
             : fmt::format("{}.{}", name, field->name);
}

std::string describeValue(const Runtime& vm, char type, Slot value) {
  constexpr std::string_view kTypes = "ZBSCIJFD";
  if (!isReference(type)) return printValue(static_cast<Type>(kTypes.find(type)), value);
  const auto object = static_cast<Ref>(value);
  if (object == 0) return "null";
  const Class& of = vm.heap.classOf(object);
  if (const char held = vm.objects.typeInBox(object))
    return describeValue(vm, held, vm.objects.get(object, "value"));
  if (of.name == "java/lang/String" && vm.objects.getRef(object, "value") != 0) {
    constexpr std::size_t kLongest = 40;
    const std::u16string text = vm.objects.charsOf(object);
    return fmt::format("\"{}{}\"", classfile::toUtf8(text.substr(0, kLongest)),
                       text.size() > kLongest ? "..." : "");
  }
  const Ref name =
      of.depth > 1 && of.ancestors[1]->name == "java/lang/Enum" ? vm.objects.getRef(object, "name") : 0;
  return name != 0 ? vm.objects.textOf(name)
                   : fmt::format("{}@{:x}", simpleName(of), vm.heap.serialOf(object) & 0xFFF);
}

}  // namespace jmm::explorer
