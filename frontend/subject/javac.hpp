#pragma once

// Runs the JDK's compiler through embedded/jmmcheck/javac, which adds jmmcheck's leniency to it. One JVM
// serves any number of jobs. It runs no annotation processor and no plug-in.

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/result/errors.hpp"
#include "frontend/classfile/jdk.hpp"

namespace jmm::subject {

struct JavacJob {
  std::string path;
  std::string text;
  std::string package;  ///< Its classes are also looked for beside `path`.
  std::vector<std::string> sourcePath;
  std::vector<std::string> classPath;
  std::map<std::string, std::string> edited;  ///< By path, texts that stand in for files on the disk.
  std::map<std::string, std::string> stubs;   ///< By binary name, sources that are compiled if they are used.
  std::vector<std::string> inferred;          ///< See Translation::inferred.
  /// A class's binary name, and one more member for it.
  std::optional<std::pair<std::string, std::string>> addition;
};

struct JavacError {
  std::string path;  ///< Empty if it is in the addition.
  int line = 0;      ///< 0 if it has no place.
  int column = 0;
  std::string code;  ///< "compiler.err.cant.resolve"
  std::string message;
};

struct JavacResult {
  struct Class {
    std::string name;    ///< Internal.
    std::string source;  ///< Its path; empty for a stub.
    std::string bytes;
  };

  std::vector<Class> classes;  ///< In the order of their declarations, outer ones first.
  std::optional<JavacError> error;
};

/// One result for each job that was finished by the deadline. Throws InputError if javac cannot be run.
std::vector<JavacResult> runJavac(const classfile::Jdk& jdk, const std::vector<JavacJob>& jobs,
                                  const Deadline& deadline);

}  // namespace jmm::subject
