#pragma once

// A method's body with names resolved, conversions written out and sugar removed. Statements are nodes
// of type void.

#include <exception>

#include "core/program/instruction.hpp"
#include "frontend/java/semantics/symbols.hpp"

namespace jmm::frontend {

/// What one of VarHandle's access methods does.
struct AccessMode {
  enum class Kind : std::uint8_t {
    Get,
    Set,
    CompareAndSet,
    WeakCompareAndSet,
    CompareAndExchange,
    GetAndUpdate
  };

  Kind kind = Kind::Get;
  Mode mode = Mode::Plain;
  Op op = Op::Copy;

  [[nodiscard]] std::size_t operandCount() const {
    return kind == Kind::Get ? 0 : kind == Kind::Set || kind == Kind::GetAndUpdate ? 1 : 2;
  }
  [[nodiscard]] bool givesBoolean() const {
    return kind == Kind::CompareAndSet || kind == Kind::WeakCompareAndSet;
  }
};

/// By the name of the method on a VarHandle or, with `atomicClass`, on AtomicInteger and its kin.
std::optional<AccessMode> accessModeNamed(std::string_view name, bool atomicClass);

struct Node {
  /// The comments list the children; a Local, a Field and an Element are places.
  enum class Kind : std::uint8_t {
    Constant,      ///< `value`
    String,        ///< `text`
    ClassLiteral,  ///< `declared`
    Local,         ///< `slot`
    Field,         ///< [object]
    Element,       ///< array, index
    Length,        ///< array
    Assign,        ///< place, value
    Modify,        ///< place, new value computed from the old one in `slot`
    Binary,        ///< left, right, combined by `op`
    Not,           ///< operand
    And,           ///< operands...
    Or,            ///< operands...
    If,            ///< condition, then, [else]
    Convert,       ///< operand
    InstanceOf,    ///< operand
    Concatenate,   ///< operands...
    Call,          ///< [receiver], arguments...
    New,           ///< arguments...; a lambda has no `method`
    NewArray,      ///< lengths...
    Elements,      ///< elements...
    Access,        ///< place, operands...
    HandleAccess,  ///< handle, coordinates..., operands...
    Block,         ///< statements...; gives the value of the last
    Target,        ///< body, which a Break can leave
    Break,         ///< [value]; leaves `target`, or the method if there is none
    Loop,          ///< condition, body, update
    Switch,        ///< Cases..., each falling into the next
    Case,          ///< body, [condition]
    Throw,         ///< exception
    Assert,        ///< condition, [detail]
    Try,           ///< body, Catches...
    Catch,         ///< body; takes the classes `caught` into `slot`
    Finally,       ///< body, clean-up, [clean-up after an exception]
    Synchronized,  ///< monitor, body
    Rejected,      ///< Raises `error` when reached.
  };

  Kind kind = Kind::Block;
  Span span;
  JavaType type;
  std::vector<const Node*> children;
  Value value = 0;
  std::size_t slot = 0;
  Op op = Op::Copy;
  bool givesOldValue = false;      ///< A Modify such as `n++`.
  bool swapsOperands = false;      ///< A Binary whose `op` takes the right operand first.
  bool isVirtual = false;          ///< A Call that dispatches on its receiver.
  bool testsLast = false;          ///< A Loop written with `do`.
  bool checksFirstHidden = false;  ///< The first of `hidden` was written out, and may be null.
  AccessMode access;
  std::string text;
  Local* local = nullptr;
  Field* field = nullptr;
  Method* method = nullptr;
  Class* declared = nullptr;
  const Node* target = nullptr;
  const Node* reread = nullptr;  ///< For an Assign such as `n = n + 1`, where its value reads the variable.
  std::vector<Class*> caught;
  /// For a New, or a Call of a constructor: the enclosing instance and the captured variables.
  std::vector<std::pair<Field*, const Node*>> hidden;
  std::exception_ptr error;

  [[nodiscard]] const Node& operator[](std::size_t child) const { return *children[child]; }
};

/// The first place in `value` that reads the field or element that `variable` names, or null.
const Node* findRead(const Node& value, const Node& variable);

/// A primitive conversion as an operation at the operand's type; nothing if the bits stay as they are.
std::optional<Op> conversionOp(Type from, Type to);

}  // namespace jmm::frontend
