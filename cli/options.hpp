#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "core/program/test.hpp"
#include "core/result/result.hpp"

namespace jmm::cli {

enum class Format : std::uint8_t { Text, Json, Herd, Junit, Sarif };
enum class Backend : std::uint8_t { Native, Jvm };
enum class Emission : std::uint8_t { Cpp, Java, Litmus, Assembly, Dot };

struct Shard {
  std::size_t number = 1;  ///< From 1.
  std::size_t count = 1;
};

struct Options {
  std::vector<std::string> inputs;
  std::vector<std::string> classes;  ///< --class, by their binary names.
  std::optional<std::string> test;
  std::vector<std::string> sourcePath;
  std::vector<std::string> classPath;  ///< The entries as given, `dir/*` included.

  std::vector<std::string> models;  ///< Empty for the default.
  std::optional<Target> target;
  std::vector<std::string> variants;
  std::vector<std::string> includePath;
  bool failOnRace = false;

  std::optional<Engine> engine;  ///< Nothing for `auto`.
  std::optional<std::string> javaHome;
  int processors = 4;
  std::map<std::string, std::string> properties;
  double stall = 1;  ///< Seconds; it may be infinite.

  std::vector<std::string> methods;                 ///< Empty for all.
  std::vector<std::vector<std::string>> oneThread;  ///< Each is the methods that only one thread calls.
  int calls = 3;

  int unroll = Bounds().unroll;
  int shrink = Bounds().shrink;
  double timeout = 60;
  bool timeoutGiven = false;
  double memory = 4;  ///< In GB of 2^30 bytes.
  std::size_t jobs = 1;
  Shard shard;

  std::vector<Backend> runs;
  double seconds = 1;
  std::optional<std::string> compare;
  std::optional<std::string> campaign;

  Format format = Format::Text;
  bool everything = false;
  bool traces = false;
  std::optional<Emission> emit;
  std::optional<std::string> why;
  bool fix = false;
  std::optional<std::size_t> patch;  ///< The one repair to print, from 1. It implies `fix`.
  std::optional<std::string> html;
  bool version = false;

  /// Whether standard output is the text report. Otherwise it is for a program, and holds only results.
  [[nodiscard]] bool printsText() const { return format == Format::Text && !emit && !patch && !campaign; }
  /// The option that works from the solver's form of a program, if one is given.
  [[nodiscard]] std::optional<std::string> needsSolver() const;
  /// Whether standard output is one document for the whole batch.
  [[nodiscard]] bool printsDocument() const { return format == Format::Junit || format == Format::Sarif; }
};

/// The answer to --help or --version.
struct Reply {
  std::string text;
};

/// Throws InputError for bad usage.
std::variant<Options, Reply> parseOptions(int argc, const char* const* argv);

/// "0.3.0"
std::string programVersion();

}  // namespace jmm::cli
