#pragma once

// The scenarios of a class, the smallest first. Of set-ups that leave it in the same state only the first is
// kept, and of scenarios that differ only in the order of their threads only one.

#include "checker/explorer/classes/reference.hpp"

namespace jmm::explorer::classes {

/// By their length. None of them can block. Throws Reference::Forgot.
std::vector<std::vector<Calls>> findSetUps(Reference& reference, std::size_t calls);

class Agenda {
 public:
  Agenda(const Task& task, std::vector<std::vector<Calls>> setUps);

  /// Nothing after the last.
  std::optional<Scenario> next();

 private:
  /// The scenarios with so many calls before, and so many in each thread.
  struct Shape {
    std::size_t before;
    std::vector<std::size_t> threads;
  };

  [[nodiscard]] Scenario current() const;
  [[nodiscard]] bool isWanted(const Scenario& scenario) const;
  void advance();
  void enterShape();

  const Task& task_;
  std::vector<std::vector<Calls>> setUps_;
  std::vector<Shape> shapes_;
  std::size_t shape_ = 0;
  std::size_t setUp_ = 0;
  Calls calls_;  ///< Those of all threads, which count up like the digits of a number.
};

}  // namespace jmm::explorer::classes
