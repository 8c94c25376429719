// Writes a driver class for each scenario: its constructor sets an instance up, `accept` runs one of the
// threads, and `get` reads the columns.

#include "frontend/java/drivers/drivers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <filesystem>

#include "frontend/java/syntax/parser.hpp"
#include "runner/harness_files.hpp"
#include "runner/jvm/harness.hpp"
#include "runner/jvm/translation.hpp"

namespace jmm::runner {
namespace {

using frontend::Class;
using frontend::Method;

struct Driver {
  std::string members;
  std::vector<std::string> threads;  ///< One statement each.
  std::string observation;           ///< Statements that return the columns.
};

std::string write(const Driver& driver, std::size_t scenario) {
  std::string cases;
  for (std::size_t i = 0; i < driver.threads.size(); ++i)
    cases += fmt::format("        case {} -> {}\n", i, driver.threads[i]);
  return fmt::format(R"(
final class $Driver{} implements java.util.function.IntConsumer, java.util.function.Supplier<Object[]> {{
{}
  public void accept(int thread) {{
    try {{
      switch (thread) {{
{}      }}
    }} catch (Throwable thrown) {{
      throw jmmcheck.Support.unchecked(thrown);
    }}
  }}

  public Object[] get() {{
    return jmmcheck.Support.value(() -> {{ {} }});
  }}
}}
)",
                     scenario, driver.members, cases, driver.observation);
}

std::string returning(const std::vector<std::string>& values) {
  return fmt::format("return new Object[] {{{}}};", fmt::join(values, ", "));
}

std::vector<std::string> columnsOf(const Program& program) {
  std::vector<std::string> names;
  names.reserve(program.columns.size());
  for (const Column& column : program.columns) names.push_back(column.name);
  return names;
}

/// The exceptions that count as a pair's results, as Java strings.
std::set<std::string> expectedExceptions(const Program& program) {
  constexpr std::string_view kPrefix = "throws ";
  std::set<std::string> names;
  const auto scan = [&](const Text& text) {
    if (!text.empty() && text[0].literal.starts_with(kPrefix))
      names.insert(javaString(text[0].literal.substr(kPrefix.size())));
  };
  for (const Column& column : program.columns) scan(column.text);
  for (const Object& object : program.objects) scan(object.text.value_or(Text{}));
  return names;
}

class Planner {
 public:
  Planner(const Test& test, const RunOptions& options)
      : test_(test),
        file_(test.source, loadOptions(options)),
        world_(file_.world),
        unit_(world_.home().syntax),
        wrapped_(needsWrapper(unit_)) {
    for (const Scenario& scenario : test.scenarios) plan_.programs.push_back(scenario.lower(options.bounds));
    package_ = unit_.package.empty() ? "" : fmt::format("{}.", fmt::join(unit_.package, "."));
    std::filesystem::path root = std::filesystem::path(test.source->path).parent_path() / ".";
    for (std::size_t i = 0; i < unit_.package.size(); ++i) root /= "..";
    plan_.sourcePath = options.sourcePath;
    plan_.sourcePath.insert(plan_.sourcePath.begin(), root.lexically_normal());
  }

  JvmPlan plan() {
    addFiles();
    std::string drivers =
        unit_.package.empty() ? "" : fmt::format("package {};\n", fmt::join(unit_.package, "."));
    for (std::size_t i = 0; i < plan_.programs.size(); ++i) {
      drivers += write(test_.kind == Test::Kind::Threads    ? threadBlocks()
                       : test_.kind == Test::Kind::Main     ? mainProgram()
                       : test_.kind == Test::Kind::Jcstress ? jcstress()
                                                            : pair(i),
                       i);
    }
    plan_.sources.emplace_back(test_.source->path + " (its driver)", drivers);
    plan_.sources.emplace_back("Support.java", harnessFile("runner/embedded/jvm/Support.java"));
    plan_.driver = package_ + "$Driver";
    plan_.forms = test_.kind == Test::Kind::Threads ? std::vector{0, 1, 2, 3}
                  : wrapped_                        ? std::vector{3}
                                                    : std::vector{0, 1};
    plan_.ownThreads = needsOwnThreads();
    return std::move(plan_);
  }

 private:
  static LoadOptions loadOptions(const RunOptions& options) {
    LoadOptions load;
    load.sourcePath = options.sourcePath;
    return load;
  }

  void addFiles() {
    for (const Program& program : plan_.programs) {
      for (const SourcePtr& file : program.sources) {
        const bool known = std::find(plan_.files.begin(), plan_.files.end(), file) != plan_.files.end();
        // The condition of --why is a source too.
        if (!known && !file->builtIn && !file->path.starts_with("--")) plan_.files.push_back(file);
      }
    }
    for (const SourcePtr& file : plan_.files) {
      Editor editor(*file);
      for (std::size_t token = 0; token < editor.size(); ++token) plan_.words.emplace(editor[token]);
      plan_.sources.emplace_back(file->path,
                                 translate(frontend::parseUnit(file), std::move(editor),
                                           wrapped_ && plan_.sources.empty(), columnsOf(plan_.programs[0])));
    }
    // A package with no class cannot be imported.
    if (plan_.words.contains("jcstress")) plan_.words.emplace("I_Result");
    for (const std::string& word : plan_.words) {
      if (std::string source = resultClass(word); !source.empty())
        plan_.sources.emplace_back(word + ".java", std::move(source));
    }
  }

  [[nodiscard]] bool needsOwnThreads() const {
    for (const Program& program : plan_.programs) {
      for (const Thread& thread : program.threads) {
        const auto isIn = [&](const std::vector<std::string>& names) {
          return std::find(names.begin(), names.end(), thread.name) != names.end();
        };
        if (thread.name != "main" && !isIn(plan_.threads) && !isIn(arbiters_)) return true;
      }
      if (!program.prints.empty()) return true;
    }
    const auto revealing = {"currentThread",          "activeCount", "interrupted", "ThreadLocal",
                            "InheritableThreadLocal", "LockSupport"};
    return test_.kind == Test::Kind::Main ||
           std::any_of(revealing.begin(), revealing.end(),
                       [&](const char* word) { return plan_.words.contains(word); });
  }

  /// With `separator` between a class and one nested in it.
  [[nodiscard]] std::string nameOf(const Class& declared, const char* separator = ".") const {
    const std::string package = declared.package.empty() ? "" : declared.package + ".";
    if (declared.isTop()) return package + std::string(kWrapper);
    const bool nested = !declared.parent->isTop() || (wrapped_ && &declared.unit->syntax == &unit_);
    return (nested ? nameOf(*declared.parent, separator) + separator : package) + declared.name;
  }

  Driver threadBlocks() {
    Driver driver{fmt::format("  final {0} top = new {0}();\n", kWrapper), {}, "return top.$observe();"};
    for (std::size_t block = 0; block < unit_.threads.size(); ++block) {
      plan_.threads.push_back(nameOfBlock(unit_, block));
      driver.threads.push_back(fmt::format("top.$thread{}();", block));
    }
    return driver;
  }

  Driver mainProgram() {
    const std::string name = javaString(nameOf(*mainClass(world_), "$"));
    std::vector<std::string> values;
    for (const std::string& field : columnsOf(plan_.programs[0]))
      values.push_back(fmt::format("jmmcheck.Support.staticField({}, {})", name, javaString(field)));
    return {fmt::format("  {{ {}jmmcheck.Support.runMain({}); }}\n",
                        wrapped_ ? fmt::format("new {}(); ", kWrapper) : "", name),
            {},
            returning(values)};
  }

  Driver jcstress() {
    const std::vector<Class*> classes = classesOf(world_);
    Class* subject = *std::find_if(classes.begin(), classes.end(), [&](const Class* declared) {
      return dottedName(*declared) == test_.name;
    });
    Driver driver;
    std::vector<Class*> shared;
    std::string result;
    const auto share = [&](Class* declared) {
      const auto place =
          static_cast<std::size_t>(std::find(shared.begin(), shared.end(), declared) - shared.begin());
      std::string field = fmt::format("shared{}", place);
      if (place < shared.size()) return field;
      shared.push_back(declared);
      world_.link(declared);
      driver.members +=
          fmt::format("  final {0} {1} = jmmcheck.Support.value({0}::new);\n", nameOf(*declared), field);
      if (declared->name.ends_with("_Result") || declared->syntax->modifiers.annotation("Result") != nullptr)
        result = field;
      return field;
    };
    share(subject);
    for (const std::string_view role : {"Actor", "Signal", "Arbiter"}) {
      for (Method* method : methodsInOrder(world_, subject)) {
        if (method->syntax->modifiers.annotation(role) == nullptr) continue;
        std::vector<std::string> arguments;
        for (const frontend::JavaType& type : world_.withSignature(method)->parameters)
          arguments.push_back(share(type.declared));
        const std::string call = fmt::format("shared0.{}({});", method->name, fmt::join(arguments, ", "));
        (role == "Arbiter" ? arbiters_ : plan_.threads).push_back(method->name);
        if (role == "Arbiter") {
          driver.observation += call + " ";
        } else {
          driver.threads.push_back(call);
        }
      }
    }
    std::vector<std::string> values;
    for (const std::string& field : columnsOf(plan_.programs[0]))
      values.push_back(fmt::format("{}.{}", result, field));
    driver.observation += returning(values);
    return driver;
  }

  /// A pair's label is its two calls, as Java.
  Driver pair(std::size_t scenario) {
    constexpr std::string_view kBetween = " | ";
    const std::string& label = test_.scenarios[scenario].label;
    const std::size_t middle = label.find(kBetween);
    Class* subject = bareSubject(world_);
    const std::string name = nameOf(*subject);
    const std::vector<Method*> methods = methodsInOrder(world_, subject);
    plan_.threads = {"first", "second"};
    Driver driver{
        fmt::format("  static final java.util.Set<String> EXPECTED = java.util.Set.of({});\n  "
                    "jmmcheck.Support.Result r1, r2;\n",
                    fmt::join(expectedExceptions(plan_.programs[scenario]), ", "))};
    bool needsInstance = false;
    for (const std::string& call : {label.substr(0, middle), label.substr(middle + kBetween.size())}) {
      const bool onInstance = std::any_of(methods.begin(), methods.end(), [&](const Method* method) {
        return !method->isStatic && call.starts_with(method->name + "(");
      });
      needsInstance |= onInstance;
      driver.threads.push_back(fmt::format("r{} = jmmcheck.Support.call(EXPECTED, () -> {}.{});",
                                           driver.threads.size() + 1, onInstance ? "subject" : name, call));
    }
    driver.members += needsInstance
                          ? fmt::format(
                                "  static final java.util.function.Supplier<{0}> MAKER = "
                                "jmmcheck.Support.maker({0}.class);\n  final {0} subject = MAKER.get();\n",
                                name)
                          : fmt::format("  {{ jmmcheck.Support.value(() -> Class.forName({})); }}\n",
                                        javaString(nameOf(*subject, "$")));
    std::vector<std::string> values;
    for (const std::string& column : columnsOf(plan_.programs[scenario]))
      values.push_back(column == "same" ? "r1.object() == r2.object()" : column + ".text()");
    driver.observation = returning(values);
    return driver;
  }

  const Test& test_;
  frontend::LoadedFile file_;
  frontend::World& world_;
  const frontend::ast::Unit& unit_;
  bool wrapped_;
  std::string package_;  ///< With its last dot.
  std::vector<std::string> arbiters_;
  JvmPlan plan_;
};

}  // namespace

JvmPlan planJvm(const Test& test, const RunOptions& options) {
  if (test.target != Target::Java)
    throw InputError(test.source->path,
                     "a litmus test is machine code, which no JVM can run; try --run native");
  return Planner(test, options).plan();
}

}  // namespace jmm::runner
