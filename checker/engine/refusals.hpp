#pragma once

// Which error the user sees when both engines refuse a test.

#include <exception>

#include "core/result/errors.hpp"

namespace jmm::engine {

/// Throws the more useful of `refusal`, which is the solver's InputError, and `other`, the one being handled.
[[noreturn]] void throwMoreUseful(const std::exception_ptr& refusal, const InputError& other);

/// What `step` gives for a test that the solver has refused.
template <class Step>
auto afterRefusal(const std::exception_ptr& refusal, const Step& step) {
  try {
    return step();
  } catch (const InputError& error) {
    throwMoreUseful(refusal, error);
  }
}

}  // namespace jmm::engine
