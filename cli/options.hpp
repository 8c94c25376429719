#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/program/test.hpp"

namespace jmm::cli {

enum class Format : std::uint8_t { Text, Json, Herd };
enum class Backend : std::uint8_t { Native, Jvm };
enum class Emission : std::uint8_t { Cpp, Java, Litmus, Assembly, Dot };

struct Shard {
  std::size_t number = 1;  ///< From 1.
  std::size_t count = 1;
};

struct Options {
  std::vector<std::string> inputs;
  std::optional<std::string> test;
  std::vector<std::string> sourcePath;

  std::vector<std::string> models;  ///< Empty for the default.
  std::optional<Target> target;
  std::vector<std::string> variants;
  std::vector<std::string> includePath;
  bool failOnRace = false;

  int unroll = Bounds().unroll;
  int shrink = Bounds().shrink;
  double timeout = 60;
  std::size_t jobs = 1;
  Shard shard;

  std::vector<Backend> runs;
  double seconds = 1;
  std::optional<std::string> compare;

  Format format = Format::Text;
  bool everything = false;
  bool traces = false;
  std::optional<Emission> emit;
  std::optional<std::string> why;
  bool fix = false;
  std::optional<std::size_t> patch;  ///< The one repair to print, from 1. It implies `fix`.
  std::optional<std::string> html;
};

/// The answer to --help or --version.
struct Reply {
  std::string text;
};

/// Throws InputError for bad usage.
std::variant<Options, Reply> parseOptions(int argc, const char* const* argv);

}  // namespace jmm::cli
