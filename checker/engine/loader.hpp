#pragma once

// From an input to its tests, each in the forms that the engines take.

#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "checker/engine/compiler.hpp"

namespace jmm::engine {

/// One test. It must not outlive its Loader.
struct Case {
  std::string name;
  std::string file;  ///< The input that it came from.
  Target target = Target::Java;
  bool isLitmus = false;

  /// The solver's form, or else the InputError that says why there is none.
  std::optional<Test> parsed;
  std::exception_ptr refusal;
  /// The explorer's form; the first call may run javac. It throws InputError. A litmus test has none.
  std::function<subject::CompiledTest()> compiled;
  /// The same test, with each of `edited` in place of the file that has its path. It throws InputError.
  /// Only a Java source file has it.
  std::function<Case(const std::vector<SourcePtr>& edited, const Deadline& deadline)> reload;

  /// Throws `refusal` if there is none.
  [[nodiscard]] const Test& forSolver() const;
};

/// Several threads may use it at once. All of it throws InputError for an input that cannot be read.
class Loader {
 public:
  /// Throws InputError if an entry of the class path is missing.
  Loader(const Settings& settings, std::vector<SourceName> batch);

  /// Under Search::Folder a file may have no test.
  std::vector<Case> source(const SourceName& name, const Deadline& deadline);
  [[nodiscard]] Case litmus(const std::string& path, const Deadline& deadline) const;
  /// A class file, a jar or a folder of class files.
  std::vector<Case> classes(const std::string& path);
  std::vector<Case> className(const std::string& name);

 private:
  std::vector<Case> read(const subject::SourceInput& input, const std::vector<SourcePtr>& edited,
                         const Deadline& deadline);
  [[nodiscard]] std::vector<Test> parse(const subject::SourceInput& input,
                                        const std::vector<SourcePtr>& edited, const Deadline& deadline) const;
  /// Throws InputError under --engine solver.
  void requireExplorer(const std::string& input) const;

  const Settings& settings_;
  std::vector<classfile::ContainerPtr> classPath_;
  Compiler compiler_;
};

}  // namespace jmm::engine
