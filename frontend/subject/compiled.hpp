#pragma once

// Tests as class files: from source by way of the JDK's compiler, or from what is compiled already.

#include <exception>
#include <optional>
#include <string>
#include <vector>

#include "core/result/errors.hpp"
#include "frontend/classfile/class_path.hpp"
#include "frontend/subject/discovery.hpp"
#include "frontend/subject/sources.hpp"

namespace jmm::subject {

struct CompileOptions {
  classfile::JdkPtr jdk;
  std::vector<std::string> classPath;   ///< As the user gave it.
  std::vector<std::string> sourcePath;  ///< Folders and sources jars.
  std::vector<SourcePtr> edited;        ///< Each stands in for the file on disk that has its path.
  std::optional<std::string> question;  ///< The condition of --why.
  Deadline deadline;
  /// Top-level members become those of an object where that compiles; see Form in translation.hpp.
  bool prefersInstances = false;
};

struct CompiledTest {
  Subject subject;
  classfile::ClassPath classes;
  SourcesPtr sources;  ///< It keeps the Subject's spans valid.
  /// What is wrong with this test alone, if anything. The Subject then has only its kind, name and owner.
  std::exception_ptr failure;
  /// Where `classes` finds those outside the JDK, for a real JVM: first in memory, then in folders and jars.
  classfile::ContainerPtr inMemory;
  std::vector<std::string> onDisk;
};

struct SourceInput {
  SourcePtr source;
  Search search = Search::Named;
};

struct CompiledFile {
  std::vector<CompiledTest> tests;
  std::exception_ptr failure;  ///< An InputError, or LimitReached at the deadline.
};

/// One answer for each .java or .mj file, from one run of javac; --why may take a second. Throws InputError
/// if the class path or the JDK is unusable.
std::vector<CompiledFile> compileAll(const std::vector<SourceInput>& inputs, const CompileOptions& options);

// These throw InputError for an input that cannot be read or holds nothing to check.

std::vector<CompiledTest> compile(const SourcePtr& source, const CompileOptions& options);
/// A .class file, whose neighbours are found by its package; or a jar or a folder of class files.
std::vector<CompiledTest> openCompiled(const std::string& path, const CompileOptions& options);
/// A class on the class path or in the JDK. A nested one may be named with a dot.
std::vector<CompiledTest> openClass(const std::string& name, const CompileOptions& options);

}  // namespace jmm::subject
