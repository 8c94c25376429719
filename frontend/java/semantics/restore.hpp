#pragma once

#include <utility>

namespace jmm::frontend {

/// Puts a variable's value back when it goes out of scope.
template <class T>
class Restore {
 public:
  explicit Restore(T& variable) : variable_(variable), saved_(variable) {}
  Restore(T& variable, T meanwhile)
      : variable_(variable), saved_(std::exchange(variable, std::move(meanwhile))) {}
  ~Restore() { variable_ = std::move(saved_); }
  Restore(const Restore&) = delete;
  Restore& operator=(const Restore&) = delete;

 private:
  T& variable_;
  T saved_;
};

}  // namespace jmm::frontend
