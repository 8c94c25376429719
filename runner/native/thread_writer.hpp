#pragma once

#include <string>

#include "runner/native/storage.hpp"

namespace jmm::runner {

/// The body of the C++ function that runs one thread of a mapped program, or its epilogue.
std::string writeThread(const Program& program, const Storage& storage, std::size_t thread);

/// The C++ expression for a thread's frame in the instance `at`.
std::string writeFrame(const Storage& storage, std::size_t thread);

/// The same for the last value of a register that outlives its thread.
std::string writeLastValue(const Storage& storage, Register source);

std::string writeLiteral(Value value);

}  // namespace jmm::runner
