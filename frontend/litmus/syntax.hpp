#pragma once

// A litmus test as written, before any word has a meaning.

#include <array>
#include <optional>
#include <string>
#include <vector>

#include "core/program/test.hpp"

namespace jmm::litmus {

enum class Architecture : std::uint8_t { X86, X86_64, AArch64, RiscV, Power };

struct ArchitectureFacts {
  std::string_view name;  ///< As a test's first word has it.
  Target target;
};

/// In the order of Architecture. A target is written as the last one that has it.
inline constexpr std::array<ArchitectureFacts, 5> kArchitectures{{{"X86", Target::X86},
                                                                  {"X86_64", Target::X86},
                                                                  {"AArch64", Target::Arm},
                                                                  {"RISCV", Target::RiscV},
                                                                  {"PPC", Target::Power}}};

/// A number, a register of a thread, a variable, or an element of an array.
struct Term {
  std::string name;  ///< Empty for a number.
  Value number = 0;
  std::optional<std::size_t> thread;
  std::optional<Value> element;
  bool contents = false;  ///< [x] or *x: on the right of a comparison, not the address.
  Span span;

  [[nodiscard]] bool isRegister() const { return thread || name.starts_with('%'); }
};

/// An item of the initial state or of `locations`.
struct Declaration {
  Term place;        ///< For an array, `element` is its length.
  std::string type;  ///< Empty if none is given.
  bool pointer = false;
  std::vector<Term> values;  ///< None, one, or an array's.
};

struct Part;
/// What stands between two commas: "W0", "LSL #2", "8(%rax)".
using Argument = std::vector<Part>;

struct Part {
  enum class Kind : std::uint8_t { Word, Number, Brackets, Parentheses, Other };

  Kind kind = Kind::Other;
  std::string word;
  Value number = 0;
  std::vector<Argument> inner;
  bool writesBack = false;  ///< Brackets followed by '!'.
  Span span;
};

/// A label or an instruction.
struct Statement {
  std::string name;  ///< A mnemonic is in lower case.
  bool isLabel = false;
  bool locked = false;  ///< With x86's prefix.
  std::vector<Argument> arguments;
  Span span;
};

struct Proposition {
  /// An empty And is true and an empty Or false. Implies groups to the right.
  enum class Kind : std::uint8_t { And, Or, Implies, Equals };

  Kind kind = Kind::And;
  bool negated = false;
  std::vector<Proposition> parts;
  Term place;
  std::vector<Term> values;  ///< One, or those of a whole array.
  bool wholeArray = false;
};

struct Syntax {
  std::vector<SourcePtr> sources;
  Architecture architecture = Architecture::X86;
  std::string name;
  std::vector<Declaration> initials;
  std::vector<std::vector<Statement>> threads;
  std::vector<Declaration> locations;
  std::optional<Proposition> filter;
  HerdCondition::Quantifier quantifier = HerdCondition::Quantifier::Forall;
  Proposition condition;
  Span conditionSpan;
  std::optional<Proposition> question;  ///< From --why.
};

/// Throws InputError. Several threads may call it at once.
Syntax parse(const SourcePtr& source, const LoadOptions& options);

std::string lowered(std::string_view word);
[[noreturn]] void unsupported(const Span& span, std::string_view what);

}  // namespace jmm::litmus
