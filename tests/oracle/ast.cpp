#include "ast.hpp"

#include <array>

namespace oracle {
namespace {

using Kind = Statement::Kind;

template <class Enum, class... Names>
std::string pick(Enum which, Names... names) {
  return std::array{names...}.at(static_cast<std::size_t>(which));
}

std::string fieldName(int field) { return pick(field, "x", "y", "z"); }
std::string localName(int index) { return pick(index, "r0", "r1", "r2", "p"); }

std::string spell(const Expression& expression);

/// Without parentheses, and a comparison as a boolean.
std::string spellBare(const Expression& expression) {
  if (expression.kind == Expression::Kind::Constant) return std::to_string(expression.number);
  if (expression.kind == Expression::Kind::Local) return localName(expression.number);
  const Expression& left = expression.operands[0];
  const bool reference = left.kind == Expression::Kind::Local && left.number == kBoxLocal;
  return spell(left) +
         pick(expression.kind, "", "", " + ", " ^ ", " & ", " | ", " / ", " == ", " != ", " < ") +
         (reference ? "null" : spell(expression.operands[1]));
}

std::string spell(const Expression& expression) {
  if (expression.operands.empty()) return spellBare(expression);
  return "(" + spellBare(expression) + (expression.kind >= Expression::Kind::Equal ? " ? 1 : 0)" : ")");
}

std::string spell(const Place& place) {
  if (place.kind == Place::Kind::Field) return fieldName(place.field);
  if (place.kind == Place::Kind::Element) return "cells[" + spell(place.index) + "]";
  return pick(place.kind, "", "", "box", "p.f", "p.g");
}

class Printer {
 public:
  explicit Printer(Program& program) : program_(program) {}

  std::string run() {
    declarations();
    const std::string coin = program_.startedAtRunTime ? " int side = coin;" : "";
    std::string columns;
    for (std::size_t t = 0; t < program_.threads.size(); ++t) {
      const std::string name = "t" + std::to_string(t);
      emit("thread " + name + " {");
      emit("  int r0 = 0, r1 = 0, r2 = 0; Box p = null;" + coin);
      block(program_.threads[t]);
      emit("}");
      for (int i = 0; i < kIntLocals && program_.observesLocals; ++i)
        columns += ", " + name + "." + localName(i);
    }
    if (program_.observesMemory) {
      for (int i = 0; i < kFields; ++i) columns += ", " + fieldName(i) + (isAtomic(i) ? ".get()" : "");
      columns += ", cells[0], cells[1]";
    }
    emit("observe" + columns.substr(1) + ";");
    return text_;
  }

 private:
  void declarations() {
    for (const char* line :
         {"class Box {", "  final int f;", "  int g;", "  Box(int v) {", "    f = v;", "    g = v; } }",
          "final Object m0 = new Object(), m1 = new Object();", "final int[] cells = new int[2];"}) {
      emit(line);
    }
    emit(program_.volatileBox ? "volatile Box box;" : "Box box;");
    for (int i = 0; i < kFields; ++i) {
      emit(pick(program_.fields[i], "int ", "volatile int ", "final AtomicInteger ") + fieldName(i) +
           (isAtomic(i) ? " = new AtomicInteger();" : ";"));
    }
    if (program_.startedAtRunTime) emit("int coin = ThreadLocalRandom.current().nextInt(2);");
  }

  [[nodiscard]] bool isAtomic(int field) const { return program_.fields[field] == Declared::Atomic; }

  void emit(const std::string& line) {
    text_.append(2 * depth_, ' ').append(line).append("\n");
    ++lines_;
  }

  void block(Block& statements) {
    ++depth_;
    for (Statement& each : statements) {
      each.line = lines_ + 1;
      if (each.kind >= Kind::If) {
        compound(each);
      } else {
        emit(simple(each) + ";");
      }
    }
    --depth_;
  }

  void compound(Statement& s) {
    if (s.kind == Kind::Synchronized) {
      emit("synchronized (m" + std::to_string(s.target) + ") {");
    } else {
      emit(s.kind == Kind::If ? "if (" + spellBare(s.value) + ") {"
           : s.rest.empty()   ? "do {"
                              : "while (true) {");
    }
    block(s.body);
    if (s.kind == Kind::Loop && s.rest.empty()) return emit("} while (!(" + spellBare(s.value) + "));");
    if (!s.rest.empty()) emit(s.kind == Kind::If ? "} else {" : "  if (" + spellBare(s.value) + ") break;");
    block(s.rest);
    emit("}");
  }

  [[nodiscard]] std::string simple(const Statement& s) const {
    const std::string place = spell(s.place);
    const std::string value = spell(s.value);
    const bool atomic = s.place.kind == Place::Kind::Field && isAtomic(s.place.field);
    const std::string suffix = pick(s.mode, "Plain", "Opaque", "Acquire", "Release", "");
    const std::string pair = "(" + spell(s.expected) + ", " + value + ")";
    const auto gives = [&](const std::string& result) { return localName(s.target) + " = " + result; };
    switch (s.kind) {
      case Kind::Assign: return gives(value);
      case Kind::Load: return gives(atomic ? place + ".get" + suffix + "()" : place);
      case Kind::Store: return atomic ? place + ".set" + suffix + "(" + value + ")" : place + " = " + value;
      case Kind::GetAndAdd: return gives(place + ".getAndAdd(" + value + ")");
      case Kind::GetAndSet: return gives(place + ".getAndSet(" + value + ")");
      case Kind::CompareAndExchange: return gives(place + ".compareAndExchange" + suffix + pair);
      case Kind::CompareAndSet: return gives(place + ".compareAndSet" + pair + " ? 1 : 0");
      case Kind::WeakCompareAndSet:
        return gives(place + ".weakCompareAndSet" + (suffix.empty() ? "Volatile" : suffix) + pair +
                     " ? 1 : 0");
      case Kind::New: return "p = new Box(" + value + ")";
      case Kind::Fence:
        return "VarHandle." + pick(s.fence, "full", "release", "acquire", "storeStore", "loadLoad") +
               "Fence()";
      case Kind::Join: return "t" + std::to_string(s.target) + ".join()";
      default: return "assert " + spellBare(s.value);
    }
  }

  Program& program_;
  std::string text_;
  int lines_ = 0;
  std::size_t depth_ = 0;
};

}  // namespace

std::string print(Program& program) { return Printer(program).run(); }

}  // namespace oracle
