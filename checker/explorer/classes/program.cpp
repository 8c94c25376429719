#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "checker/explorer/classes/telling.hpp"
#include "frontend/classfile/names.hpp"
#include "frontend/subject/constants.hpp"

namespace jmm::explorer::classes {
namespace {

std::string literalOf(std::string text) {
  return subject::sourceOf(subject::stringConstant(std::move(text)));
}

class ProgramWriter {
 public:
  ProgramWriter(const Task& task, const History& history, const Explanation& explanation)
      : task_(task), history_(history), all_(history.all()), explanation_(explanation) {}

  std::string write(std::size_t constructor) {
    const subject::ClassOutline& outline = task_.outline;
    const std::string package = classfile::binaryName(classfile::packageOf(outline.name));
    const bool isBeside = !package.empty() && !package.starts_with("java.") && !package.starts_with("javax.");
    if (!task_.plan.constructors.empty()) {
      line(2, fmt::format("{} subject = {};", subject::sourceOfType("L" + outline.name + ";"),
                          task_.plan.constructors[constructor].source));
    }
    writeCalls(history_.before, 0);
    writeThreads();
    writeCalls(history_.after, 0);
    if (std::ranges::all_of(all_, [](const Made& made) { return made.answer.has_value(); })) writeVerdict();
    std::string head = isBeside ? "package " + package + ";\n\n" : "";
    for (const std::string& sentence : explanation_.sentences) head += "// " + asComment(sentence) + "\n";
    return fmt::format(R"({}@SuppressWarnings({{"rawtypes", "unchecked"}})
public class {}Scenario {{
{}
  public static void main(String[] args) throws Throwable {{
{}  }}

  interface Call {{
    Object make() throws Throwable;
  }}

  /** The call's result, or the name of what it throws. */
  static Object attempt(Call call) {{
    try {{
      return call.make();
    }} catch (Throwable thrown) {{
      return thrown.getClass().getName();
    }}
  }}
}}
)",
                       head, outline.dottedName.substr(outline.dottedName.rfind('.') + 1), fields_, body_);
  }

 private:
  /// A backslash could start an escape that ends the line.
  static std::string asComment(std::string text) {
    std::ranges::replace_if(
        text, [](char one) { return one == '\\' || one == '\n' || one == '\r'; }, ' ');
    return text;
  }

  void line(std::size_t depth, const std::string& text) {
    body_ += std::string(2 * depth, ' ') + text + "\n";
  }

  [[nodiscard]] std::string resultIn(std::size_t slot) const {
    return fmt::format("r{}", std::ranges::find(all_, slot, &Made::slot) - all_.begin() + 1);
  }

  /// Under real time, a thread counts the calls that it has ended, and others look before they begin.
  void writeLooks(const Made& made, std::size_t depth) {
    std::vector<std::string> looks;
    for (std::size_t other = 1; explanation_.needsRealTime && other < kActors; ++other) {
      if (made.ended.at(other) > 0)
        looks.push_back(fmt::format("endedBy{} >= {}", kActorNames.at(other), made.ended.at(other)));
    }
    if (looks.empty()) return;
    const std::string name = resultIn(made.slot) + "BeganLate";
    fields_ += fmt::format("  static boolean {};\n", name);
    line(depth, fmt::format("{} = {};", name, fmt::join(looks, " && ")));
    conditions_.push_back(name);
  }

  void writeCalls(const std::vector<Made>& calls, std::size_t actor) {
    const std::size_t depth = actor == 0 ? 2 : 3;
    std::size_t ended = 0;
    for (const Made& made : calls) {
      if (made.actor != actor) continue;
      const subject::Invocation& invocation = task_.plan.calls[made.call];
      const bool isVoid = invocation.call.method.descriptor.ends_with(")V");
      writeLooks(made, depth);
      fields_ += fmt::format("  static Object {};\n", resultIn(made.slot));
      line(depth, fmt::format("{} = attempt(() -> {});", resultIn(made.slot),
                              isVoid ? "{ " + invocation.source + "; return null; }" : invocation.source));
      if (actor != 0 && explanation_.needsRealTime)
        line(depth, fmt::format("endedBy{} = {};", kActorNames.at(actor), ++ended));
    }
  }

  void writeThreads() {
    const std::size_t last = history_.concurrent.empty() ? 0 : history_.concurrent.back().actor;
    for (std::size_t actor = 1; actor <= last; ++actor) {
      if (explanation_.needsRealTime)
        fields_ += fmt::format("  static volatile int endedBy{};\n", kActorNames.at(actor));
      line(2, fmt::format("Thread thread{} = new Thread(() -> {{", kActorNames.at(actor)));
      writeCalls(history_.concurrent, actor);
      line(2, fmt::format("}}, \"{}\");", kActorNames.at(actor)));
    }
    for (const char* method : {"start", "join"}) {
      for (std::size_t actor = 1; actor <= last; ++actor)
        line(2, fmt::format("thread{}.{}();", kActorNames.at(actor), method));
    }
  }

  void addCondition(const Made& made) {
    const Answer& answer = *made.answer;
    const std::string result = resultIn(made.slot);
    std::string text = answer.kind == Answer::Kind::Thrown ? classfile::binaryName(answer.text) : answer.text;
    if (answer.kind == Answer::Kind::Nothing || text == "null")
      return conditions_.push_back(result + " == null");
    if (answer.kind == Answer::Kind::Value && text == kAnyValue)
      return conditions_.push_back(result + " != null");
    if (answer.kind != Answer::Kind::Object) {
      if (text.size() > 1 && (text[0] == '"' || text[0] == '\'')) text = text.substr(1, text.size() - 2);
      return conditions_.push_back(fmt::format("String.valueOf({}).equals({})", result, literalOf(text)));
    }
    conditions_.push_back(fmt::format("{0} != null && !({0} instanceof String)", result));
    for (const Made& other : all_) {
      if (other.slot < made.slot && other.answer->kind == Answer::Kind::Object)
        conditions_.push_back(
            fmt::format("{} {} {}", result, other.sameAs == made.sameAs ? "==" : "!=", resultIn(other.slot)));
    }
  }

  void writeVerdict() {
    std::vector<std::string> results;
    for (const Made& made : all_) {
      addCondition(made);
      results.push_back(resultIn(made.slot));
    }
    if (explanation_.needsContents) {
      line(2, "// What is wrong lies inside a result: " + asComment(describeHistory(task_, history_)));
      return line(2, fmt::format("System.out.println(java.util.Arrays.deepToString(new Object[] {{{}}}));",
                                 fmt::join(results, ", ")));
    }
    line(2, fmt::format("if ({}) {{", fmt::join(conditions_, "\n        && ")));
    line(3, "throw new AssertionError(\"no one-at-a-time order gives these results\");");
    line(2, "}");
  }

  const Task& task_;
  const History& history_;
  std::vector<Made> all_;
  const Explanation& explanation_;
  std::string fields_, body_;
  std::vector<std::string> conditions_;
};

}  // namespace

std::string writeProgram(const Task& task, std::size_t constructor, const History& history,
                         const Explanation& explanation) {
  return ProgramWriter(task, history, explanation).write(constructor);
}

}  // namespace jmm::explorer::classes
