#pragma once

// A history that no order explains, in words and as a Java program.

#include "checker/explorer/classes/orders.hpp"

namespace jmm::explorer::classes {

/// "returns 1", "throws IllegalStateException".
std::string describeEnd(const Answer& answer);

/// before: deposit(1)  |  withdraw(1) = true  ||  withdraw(1) = true  |  after: balance() = -1
std::string describeHistory(const Task& task, const History& history);

struct Explanation {
  std::vector<std::string> sentences;  ///< Why each order fails.
  bool needsRealTime = false;          ///< Some order fails only because one call ended before another began.
  bool blamesException = false;        ///< Some order fails at a call that threw.
  bool needsContents = false;          ///< Some order fails only by what is in an object.
};

/// Throws Reference::Forgot.
Explanation explainHistory(const Task& task, Orders& orders, const History& history);

/// A program that makes those calls, and fails if they get those results.
std::string writeProgram(const Task& task, std::size_t constructor, const History& history,
                         const Explanation& explanation);

}  // namespace jmm::explorer::classes
