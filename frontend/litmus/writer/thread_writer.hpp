#pragma once

// One thread of a flattened program, as a column of a litmus test.

#include <fmt/format.h>

#include <memory>
#include <string>
#include <vector>

#include "frontend/litmus/writer/allocation.hpp"
#include "frontend/litmus/writer/program_values.hpp"

namespace jmm::litmus {

/// What the threads of one test share.
struct Layout {
  const Program& program;
  const ProgramValues& values;
  std::vector<std::string> names;  ///< By cell.
  bool wide;                       ///< Every variable and register has 64 bits; otherwise 32.
};

class ThreadWriter {
 public:
  ThreadWriter(const Layout& layout, Allocation allocation, std::size_t thread)
      : layout_(layout), allocation_(std::move(allocation)), thread_(thread) {}
  ThreadWriter(const ThreadWriter&) = delete;
  ThreadWriter& operator=(const ThreadWriter&) = delete;
  virtual ~ThreadWriter() = default;

  /// Throws InputError for what herd's instructions cannot say.
  void write();

  [[nodiscard]] const std::vector<std::string>& lines() const { return lines_; }
  /// Items of the initial state, such as "0:X1=x".
  [[nodiscard]] std::vector<std::string> initials() const;
  /// "0:X1"
  [[nodiscard]] std::string placeOf(Register which) const;

 protected:
  template <class... Arguments>
  void line(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    lines_.push_back(fmt::format(format, std::forward<Arguments>(arguments)...));
  }

  [[nodiscard]] const Layout& layout() const { return layout_; }
  [[nodiscard]] std::size_t numberOf(Register which) const { return allocation_.numbers.at(which); }
  /// Machine registers beyond the allocated ones: one that any instruction may use for `purpose`, and one
  /// that the initial state sets to `value`.
  std::size_t scratch(char purpose) { return extra(std::string{'?', purpose}); }
  std::size_t preset(const std::string& value) { return extra(value); }
  std::string freshLabel() { return fmt::format("L{}{:02}", thread_, labelCount_++); }
  [[noreturn]] void refuse(std::string_view what) const;
  /// An atomic addition of ints cannot wrap in a variable of 64 bits.
  void refuseOverflow(const Update& update, CellId cell) const;
  /// The result for each pair of values that the operands can have, where there is no instruction for it.
  void tabulate(const Compute& compute);

  [[nodiscard]] virtual std::size_t registerCount() const = 0;
  /// As a final state names it.
  [[nodiscard]] virtual std::string nameOf(std::size_t number) const = 0;
  virtual void move(Register target, Operand value) = 0;
  virtual void compute(const Compute& compute) = 0;
  virtual void select(const Select& select) = 0;
  /// A Load, a Store or an Update, for one of its candidates.
  virtual void access(const Action& action, const Address& address, CellId cell) = 0;
  virtual void fence(FenceKind kind) = 0;
  virtual void jump(const std::string& label) = 0;
  /// Jumps if the comparison is `outcome`. `op` is Eq, Ne, Lt or Le, on integers.
  virtual void branch(Op op, Operand left, Operand right, bool outcome, const std::string& label) = 0;
  /// Jumps unless the address is that of `cell`.
  virtual void branchUnlessAt(const Address& address, CellId cell, const std::string& label) = 0;

 private:
  std::size_t extra(const std::string& key);
  std::string labelOf(LabelId id);
  void dispatch(const Action& action, const Address& address);

  const Layout& layout_;
  Allocation allocation_;
  std::size_t thread_;
  std::vector<std::string> lines_;
  std::vector<std::string> extras_;
  std::map<LabelId, std::string> labels_;
  std::size_t labelCount_ = 0;
  Span span_;
};

std::unique_ptr<ThreadWriter> makeArmWriter(const Layout& layout, Allocation allocation, std::size_t thread);
std::unique_ptr<ThreadWriter> makeX86Writer(const Layout& layout, Allocation allocation, std::size_t thread);
std::unique_ptr<ThreadWriter> makeRiscvWriter(const Layout& layout, Allocation allocation,
                                              std::size_t thread);
std::unique_ptr<ThreadWriter> makePowerWriter(const Layout& layout, Allocation allocation,
                                              std::size_t thread);

/// Whether `branch` takes it.
bool isIntegerComparison(const Compute& compute);

}  // namespace jmm::litmus
