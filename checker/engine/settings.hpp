#pragma once

#include <optional>
#include <string>
#include <vector>

#include "checker/vm/settings.hpp"
#include "core/program/test.hpp"
#include "core/result/result.hpp"
#include "frontend/subject/scenarios.hpp"

namespace jmm::engine {

/// What holds for every test of an invocation.
struct Settings {
  std::optional<Engine> engine;  ///< Nothing for `auto`.

  std::optional<std::string> javaHome;
  std::vector<std::string> classPath;
  std::vector<std::string> sourcePath;
  std::optional<std::string> question;  ///< The condition of --why.

  double timeout = 60;  ///< For each test. The time that javac takes does not count.
  bool timeoutGiven = false;
  bool failOnRace = false;

  // The solver's.
  int unroll = Bounds().unroll;
  int shrink = Bounds().shrink;

  // The explorer's.
  vm::Settings machine;
  subject::ClassOptions classes;
  int calls = 3;
  std::size_t jobs = 1;  ///< For one test.
  bool everything = false;
};

}  // namespace jmm::engine
