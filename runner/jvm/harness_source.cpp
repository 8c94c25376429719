// The harness is the runtime in embedded/jvm, followed by the test as data: its class files and its calls.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <filesystem>

#include "frontend/classfile/names.hpp"
#include "frontend/subject/editor.hpp"
#include "runner/harness_files.hpp"
#include "runner/jvm/harness.hpp"

namespace jmm::runner {
namespace {

using subject::javaString;

/// The runtime's files as one, with the imports first. The launcher runs the first class.
std::string runtime() {
  std::set<std::string_view> imports;
  std::string classes;
  for (const char* name :
       {"Harness", "Classes", "Exits", "Plan", "Subject", "Batches", "Singles", "Family", "Watch", "Tally"}) {
    std::string_view text = harnessFile(fmt::format("runner/embedded/jvm/{}.java", name));
    for (std::size_t end = 0; text.starts_with("import "); text.remove_prefix(end))
      imports.insert(text.substr(0, end = text.find('\n') + 1));
    classes += text;
  }
  return fmt::format("{}{}", fmt::join(imports, ""), classes);
}

template <class Item, class Write>
std::string listOf(const std::vector<Item>& items, const Write& write) {
  std::vector<std::string> parts;
  parts.reserve(items.size());
  for (const Item& item : items) parts.push_back(write(item));
  return fmt::format("List.of({})", fmt::join(parts, ", "));
}

std::string className(const std::string& internal) { return javaString(classfile::binaryName(internal)); }

std::string writeArgument(const subject::Argument& argument) {
  constexpr std::string_view kForm = "new Plan.Argument(Plan.Argument.Is.{}, {}, {}L, {})";
  constexpr std::array kKinds{"PRIMITIVE", "BOX", "STRING", "ENUM", "CLASS", "EMPTY_ARRAY", "NULL"};
  if (const auto* object = std::get_if<subject::ObjectId>(&argument))
    return fmt::format(kForm, "OBJECT", "null", index(*object), "null");
  if (const auto* actor = std::get_if<subject::ActorId>(&argument))
    return fmt::format(kForm, "THREAD", "null", index(*actor), "null");
  const auto& constant = std::get<subject::Constant>(argument);
  return fmt::format(kForm, kKinds.at(index(constant.kind)), javaString(constant.descriptor), constant.bits,
                     javaString(constant.text));
}

std::string writeCall(const subject::Call& call) {
  return fmt::format("\n        new Plan.Call({}, {}, {}, {}, {}, {}, {})", className(call.method.owner),
                     javaString(call.method.name), javaString(call.method.descriptor),
                     call.receiver ? static_cast<int>(*call.receiver) : -1,
                     listOf(call.arguments, writeArgument),
                     call.expected ? className(*call.expected) : "null", call.tearsDown);
}

std::string writeRead(const subject::Column& column) {
  const auto* read = std::get_if<subject::FieldRead>(&column.value);
  return writeCall(read != nullptr ? subject::Call{read->field, read->object}
                                   : std::get<subject::Call>(column.value));
}

std::string writeActor(const subject::Actor& actor) {
  return fmt::format("new Plan.Actor({}, {}, {})", javaString(actor.name), writeCall(actor.body),
                     actor.handle ? writeCall({*actor.handle}) : "null");
}

std::string writePlan(const JvmPlan& plan) {
  constexpr std::array kKinds{"THREADS", "JCSTRESS", "TERMINATION", "JUNIT", "MAIN"};
  const subject::Subject& test = plan.test.subject;
  return fmt::format("new Plan(Plan.Kind.{}, {}, {}, {}, {}, {}, {})", kKinds.at(index(test.kind)),
                     listOf(test.classes, className), listOf(test.main, writeCall),
                     listOf(test.threads, writeActor), listOf(test.after, writeCall),
                     listOf(plan.reads(), writeRead), listOf(test.aborts, className));
}

std::string writeClassFiles(const classfile::Container& files) {
  constexpr std::size_t kBytesInLiteral = 16'000;
  std::string text;
  for (const std::string& path : files.list()) {
    const classfile::Bytes bytes = files.read(path).value();
    text += fmt::format("    {{{}", javaString(path));
    for (std::size_t at = 0; at < bytes.data.size(); at += kBytesInLiteral) {
      const std::string_view part = bytes.data.substr(at, kBytesInLiteral);
      text +=
          fmt::format(", \"{:02x}\"", fmt::join(std::vector<unsigned char>(part.begin(), part.end()), ""));
    }
    text += "},\n";
  }
  return text;
}

}  // namespace

const std::vector<std::string>& jvmOptions() {
  // The harness resets the counters that name threads.
  static const std::vector<std::string> kOptions{"--add-opens=java.base/java.lang=ALL-UNNAMED",
                                                 "--add-opens=java.base/java.util.concurrent=ALL-UNNAMED"};
  return kOptions;
}

std::string writeJvmHarness(const JvmPlan& plan, double seconds) {
  return fmt::format(
      R"(// A JVM harness written by jmmcheck. It needs only a JDK, {} or later:
//
//     java {} Harness.java [SECONDS]
//
// The test itself is at the end.

{}
final class Test {{
  static final double SECONDS = {:f};
  static final boolean OWN_THREADS = {};
  static final Plan PLAN = {};
  static final List<String> CLASS_PATH = {};
  /** Each is the path of a class file and then its bytes, in parts. */
  static final String[][] FILES = {{
{}  }};
}}
)",
      plan.test.classes.jdk().release(), fmt::join(jvmOptions(), " "), runtime(), seconds,
      plan.needsOwnThreads(), writePlan(plan),
      listOf(plan.test.onDisk,
             [](const std::string& entry) { return javaString(std::filesystem::absolute(entry).string()); }),
      writeClassFiles(*plan.test.inMemory));
}

}  // namespace jmm::runner
