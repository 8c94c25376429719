#pragma once

// The shared variables of a litmus test and their addresses.
//
// A test computes with addresses as it does with numbers, and may compare the two. So each variable has
// a byte address far from the numbers that tests use, yet small enough for a 32-bit register. Only an
// access turns an address into the number of a cell.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "frontend/litmus/syntax.hpp"

namespace jmm::litmus {

/// A C type, which says how a final value is compared and printed.
struct DataType {
  int bytes = 4;
  bool isSigned = true;
};

DataType dataTypeOf(const Declaration& declaration, Architecture architecture);
/// Byte, Short, Int or Long.
Type typeOfSize(int bytes);
/// The low `bytes` of a value, zero-extended.
Value lowBytes(Value value, int bytes);

struct Variable {
  std::string name;
  CellId first{};
  DataType type;
  bool isArray = false;
  std::vector<Value> initials{0};  ///< One for each cell.
  int accessBytes = 0;             ///< 0 until an access is seen.
  Span span;
};

class Variables {
 public:
  /// Declares the variables of the initial state. Others come into being when they are named.
  explicit Variables(const Syntax& syntax);

  std::size_t find(const std::string& name, const Span& span);
  /// A number, or the address that a term names.
  Value valueOf(const Term& term);

  [[nodiscard]] const std::vector<Variable>& all() const { return variables_; }
  [[nodiscard]] static Value addressOf(std::size_t variable);
  /// The variable in whose range an address lies.
  [[nodiscard]] std::optional<std::size_t> variableAt(Value address) const;
  /// The cell that starts exactly there.
  [[nodiscard]] std::optional<CellId> cellAt(Value address) const;
  /// "x" or "x+4", for an address in the range of a variable.
  [[nodiscard]] std::string describe(Value address) const;

  /// Refuses a mixture of sizes.
  void noteAccess(std::size_t variable, int bytes, const Span& span);
  /// How many bytes a variable's cells hold, once all accesses are noted.
  [[nodiscard]] static int cellBytes(const Variable& variable);
  [[nodiscard]] std::size_t cellCount() const { return cellCount_; }
  [[nodiscard]] std::vector<Cell> makeCells() const;

 private:
  std::size_t add(Variable variable);

  std::vector<Variable> variables_;
  std::map<std::string, std::size_t> numbers_;
  std::size_t cellCount_ = 1;
};

}  // namespace jmm::litmus
