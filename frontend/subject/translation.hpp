#pragma once

// From a file with thread blocks or top-level members to Java. Everything in it becomes a member of one
// wrapper class, and every token stays on its line.

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "core/result/errors.hpp"
#include "frontend/subject/outline.hpp"
#include "frontend/subject/thread_blocks.hpp"

namespace jmm::subject {

/// Top-level members act as statics. As members of an object they need no fresh classes for each instance
/// of a JVM run, though not every file compiles in that form.
enum class Form : std::uint8_t {
  Static,
  Instance,      ///< The file's classes are static, and so cannot name its top-level members.
  InnerClasses,  ///< They are inner classes.
};

/// The syntax tree of a file that needs the wrapper. Null for one that javac can take as it is.
std::shared_ptr<const ast::Unit> parseUnlessPlain(const SourcePtr& source, const Editor& tokens,
                                                  const Deadline& deadline);

class Translation {
 public:
  /// `why` may be null. It counts only if there are thread blocks.
  Translation(std::shared_ptr<const ast::Unit> unit, const Question* why, Form form = Form::Static);

  [[nodiscard]] const Editor& file() const { return file_; }
  /// The wrapper's internal name.
  [[nodiscard]] const std::string& wrapper() const { return wrapper_; }
  /// The fields that are declared as Object, and need the type of what is assigned to them.
  [[nodiscard]] const std::vector<std::string>& inferred() const { return inferred_; }
  [[nodiscard]] bool hasThreads() const { return !blocks_.names.empty(); }
  /// Whether the file names the Thread of a block.
  [[nodiscard]] bool hasHandles() const { return !handles_.empty(); }
  /// Turns the text of --why into what questionMethod takes.
  void renameLocals(const ast::Expression& expression, Editor& tokens) const;

  /// The test, given the compiled wrapper.
  [[nodiscard]] Subject describe(const ClassOutline& wrapper) const;

 private:
  void gatherHeader();
  void markMembers();
  /// Turns an expression of `observe`, `exists` or `assert` into a method where it stands.
  void makeCheck(const ast::Expression& expression, std::string_view result);
  void makeBody(std::size_t thread);
  /// Declares the field that keeps a local's last value, if it needs one. Returns the statement that fills
  /// it.
  std::string keep(const ThreadLocal& local, bool returns);
  [[nodiscard]] std::string_view modifier() const { return form_ == Form::Static ? "static " : ""; }

  std::shared_ptr<const ast::Unit> unit_;
  ThreadBlocks blocks_;
  Form form_;
  Editor file_;
  std::string wrapper_;
  std::vector<std::string> inferred_;
  std::set<std::size_t> handles_;
  std::map<const ast::Expression*, std::string> checks_;  ///< The names of their methods.
};

/// The method that answers --why, in whichever class it is asked.
constexpr std::string_view kQuestionMethod = "$why";

/// Turns the text of --why into that method.
void makeQuestionMethod(Editor& question, bool isStatic);

}  // namespace jmm::subject
