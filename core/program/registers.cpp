#include "core/program/registers.hpp"

namespace jmm {
namespace {

class Walk {
 public:
  explicit Walk(const std::function<void(Register&)>& visit) : visit_(visit) {}

  template <class... Parts>
  void all(Parts&... parts) const {
    (one(parts), ...);
  }

 private:
  void one(Register& source) const { visit_(source); }
  void one(Operand& operand) const {
    if (auto* source = std::get_if<Register>(&operand)) visit_(*source);
  }
  template <class Part>
  void one(std::optional<Part>& part) const {
    if (part) one(*part);
  }
  template <class Part>
  void one(std::vector<Part>& parts) const {
    for (Part& part : parts) one(part);
  }
  void one(Address& address) const { all(address.object, address.offset); }
  void one(Piece& piece) const { one(piece.source); }
  void one(Column& column) const { one(column.text); }
  void one(Print& print) const { all(print.reached, print.text); }
  void one(Object& object) const { one(object.text); }
  void one(Condition& condition) const { one(condition.holds); }
  void one(Thread& thread) const { one(thread.code); }
  void one(Instruction& instruction) const {
    std::visit(Overloaded{
                   [&](Compute& it) { all(it.result, it.left, it.right); },
                   [&](Select& it) { all(it.result, it.condition, it.ifTrue, it.ifFalse); },
                   [&](Choose& it) { all(it.result); },
                   [&](Load& it) { all(it.result, it.address); },
                   [&](Store& it) { all(it.address, it.value, it.exclusiveStatus); },
                   [&](Update& it) { all(it.old, it.address, it.value, it.expected); },
                   [&](Lock& it) { all(it.address); },
                   [&](Unlock& it) { all(it.address); },
                   [&](Jump& it) { all(it.condition); },
                   [&](RoundEnd& it) { all(it.sameLocals, it.sameControl); },
                   [](auto&) {},
               },
               instruction.action);
  }

  const std::function<void(Register&)>& visit_;
};

}  // namespace

void forEachRegister(Program& program, const std::function<void(Register&)>& visit) {
  Walk(visit).all(program.threads, program.epilogue, program.columns, program.prints, program.objects,
                  program.question, program.requirements, program.filter);
}

}  // namespace jmm
