#pragma once

// What javac is asked to do for one source file, and what its answer means in the user's terms.

#include <memory>
#include <optional>
#include <string>

#include "frontend/subject/compiled.hpp"
#include "frontend/subject/javac.hpp"
#include "frontend/subject/translation.hpp"

namespace jmm::subject {

class SourceJob {
 public:
  /// Throws InputError for what is wrong with the file before javac sees it.
  SourceJob(SourcePtr source, const CompileOptions& options, Form form = Form::Static);

  [[nodiscard]] const SourcePtr& source() const { return source_; }
  [[nodiscard]] const JavacJob& job() const { return job_; }
  /// Null for a file of plain Java.
  [[nodiscard]] const Translation* translation() const { return translation_.get(); }
  [[nodiscard]] bool hasThreads() const { return translation_ && translation_->hasThreads(); }

  /// Has --why answered by a method of this class.
  void ask(const std::string& owner, bool isStatic);
  /// The call of that method.
  [[nodiscard]] Condition question(const std::string& owner, std::optional<ObjectId> receiver) const;

  /// The sources of the classes that javac made. Throws its error, located in the user's file.
  [[nodiscard]] SourcesPtr accept(const JavacResult& result) const;

 private:
  void addStubs(const Editor& tokens);
  [[nodiscard]] SourcePtr sourceAt(const std::string& path) const;
  [[noreturn]] void reject(const JavacError& error) const;

  SourcePtr source_;
  const CompileOptions* options_;
  std::shared_ptr<const Question> why_;
  std::optional<Editor> asked_;
  std::shared_ptr<const Translation> translation_;
  JavacJob job_;
};

}  // namespace jmm::subject
