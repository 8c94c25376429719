#include "tests/frontend/subject/support.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <set>
#include <sstream>

#include "core/result/ids.hpp"
#include "frontend/subject/constants.hpp"

namespace jmm::subject {
namespace {

std::string dump(const Call& call) {
  std::vector<std::string> arguments;
  for (const Argument& argument : call.arguments) {
    const auto* object = std::get_if<ObjectId>(&argument);
    const auto* constant = std::get_if<Constant>(&argument);
    arguments.push_back(object != nullptr     ? fmt::format("#{}", index(*object))
                        : constant != nullptr ? sourceOf(*constant)
                                              : "thread");
  }
  const std::string callee = call.constructs() ? "new " + call.method.owner
                             : call.receiver ? fmt::format("#{}.{}", index(*call.receiver), call.method.name)
                                             : call.method.name;
  return fmt::format("{}{}({}){}{}", call.tearsDown ? "finally " : "", callee, fmt::join(arguments, ", "),
                     call.expected ? " throws " + *call.expected : "",
                     call.timeout ? fmt::format(" in {} s", *call.timeout) : "");
}

}  // namespace

std::filesystem::path pathOf(const std::string& name) {
  return std::filesystem::path(JMMCHECK_SOURCE_DIR) / "tests/frontend/subject" / name;
}

std::vector<SourceInput> inputsIn(const std::string& folder) {
  const std::set<std::filesystem::path> paths(std::filesystem::directory_iterator(pathOf(folder)), {});
  std::vector<SourceInput> inputs;
  for (const auto& path : paths) {
    if (path.extension() == ".java" || path.extension() == ".mj") inputs.push_back({readSource(path)});
  }
  return inputs;
}

CompileOptions defaultOptions() { return {classfile::Jdk::open(std::nullopt)}; }

std::string dump(const CompiledTest& test) {
  const Subject& subject = test.subject;
  if (test.failure) return subject.name + ": " + dump(test.failure);
  constexpr std::array kKinds{"threads", "jcstress", "termination", "junit", "main", "class"};
  std::vector<std::string> parts;
  if (subject.skipped) parts.push_back("skipped, since " + *subject.skipped);
  for (const Call& call : subject.main) parts.push_back(dump(call));
  for (const Actor& actor : subject.threads)
    parts.push_back(fmt::format("{}{}: {}", actor.name, actor.handle ? " (named)" : "", dump(actor.body)));
  for (const Call& call : subject.after) parts.push_back("then " + dump(call));
  for (const Column& column : subject.columns) parts.push_back("[" + column.name + "]");
  if (subject.question) parts.push_back("exists " + subject.question->text);
  for (const Condition& requirement : subject.requirements) parts.push_back("assert " + requirement.text);
  for (const GradeRule& rule : subject.grades)
    parts.push_back(fmt::format("{} {}", rule.ids, nameOf(rule.grade)));
  return fmt::format("{} {}{}{}\n", kKinds.at(index(subject.kind)), subject.name, parts.empty() ? "" : ": ",
                     fmt::join(parts, "; "));
}

std::string dump(const std::exception_ptr& failure) {
  try {
    std::rethrow_exception(failure);
  } catch (const std::runtime_error& error) {
    std::string text = error.what();
    text.erase(std::min(text.find('\n'), text.size()));
    return text.substr(text.rfind('/', text.find(':')) + 1) + '\n';
  }
}

std::string answerIn(const SourceFile& source) {
  std::istringstream lines(source.text);
  std::string answer;
  for (std::string line; std::getline(lines, line);) {
    if (line.starts_with("//= ")) answer += line.substr(4) + '\n';
  }
  return answer;
}

}  // namespace jmm::subject
