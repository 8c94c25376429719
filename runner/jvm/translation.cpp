#include "runner/jvm/translation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <map>

namespace jmm::runner {
namespace {

namespace ast = frontend::ast;

constexpr std::string_view kImplicitImports =
    "import java.util.*; import java.util.function.*; import java.util.concurrent.*; "
    "import java.util.concurrent.atomic.*; import java.util.concurrent.locks.*; import java.lang.invoke.*; ";

/// jcstress's own, and the one by which its tests ask HotSpot for padding.
bool isDroppedAnnotation(std::string_view name) {
  constexpr std::array<std::string_view, 13> kNames{
      "JCStressTest", "JCStressMeta", "State",       "Result", "Actor", "Arbiter",  "Signal",
      "Outcome",      "Outcomes",     "Description", "Ref",    "Refs",  "Contended"};
  return std::find(kNames.begin(), kNames.end(), name) != kNames.end();
}

void dropAnnotationsAndExits(Editor& editor) {
  for (std::size_t token = 0; token < editor.size(); ++token) {
    if (editor[token] == "System" && editor[token + 1] == "." && editor[token + 2] == "exit") {
      editor.replace(editor[token - 2] == "lang" ? token - 4 : token, token + 1, "jmmcheck.Support");
    }
    if (editor[token] != "@") continue;
    std::size_t name = token + 1;
    while (editor[name + 1] == ".") name += 2;
    if (!isDroppedAnnotation(editor[name])) continue;
    editor.replace(token, (editor[name + 1] == "(" ? editor.next(name + 2, ")") : name) + 1, "");
  }
}

/// Puts the package and the imports on line 1, since a .mj file may have them anywhere.
void gatherHeader(const ast::Unit& unit, Editor& editor) {
  if (!unit.package.empty()) {
    const std::size_t keyword = editor.next(0, "package");
    editor.replace(keyword, editor.next(keyword, ";") + 1, "");
    editor.prepend(fmt::format("package {}; ", fmt::join(unit.package, ".")));
  }
  for (const ast::Import& import : unit.imports) {
    const std::size_t from = editor.begin(import.span);
    const std::size_t to = editor.end(import.span);
    editor.replace(from, to, "");
    const std::string name = fmt::format("{}", fmt::join(import.parts, "."));
    if (!name.starts_with("org.openjdk.jcstress.annotations") && !name.ends_with(".Contended"))
      editor.prepend(editor.joined(from, to) + " ");
  }
  const bool isMj = unit.source->path.ends_with(".mj") || !unit.threads.empty();
  editor.prepend(isMj ? std::string(kImplicitImports)
                      : fmt::format("/*$imports {} $imports*/", kImplicitImports));
}

class Wrapper {
 public:
  Wrapper(const ast::Unit& unit, Editor& editor) : unit_(unit), editor_(editor) {}

  void wrap(const std::vector<std::string>& columns) {
    editor_.prepend(fmt::format("final class {} {{ ", kWrapper));
    markMembers();
    listLocals();
    std::vector<std::string> values;
    for (std::size_t i = 0; unit_.observed.empty() && !unit_.threads.empty() && i < columns.size(); ++i) {
      values.push_back(keep(columns[i]).value_or(columns[i]));
    }
    for (const auto* expressions : {&unit_.observed, &unit_.questions, &unit_.requirements}) {
      for (const ast::Expression& expression : *expressions)
        values.push_back(makeMethod(expression, values.size()));
    }
    for (std::size_t block = 0; block < unit_.threads.size(); ++block) makeMethod(block);
    editor_.append(fmt::format("Object[] $observe() throws Throwable {{ return new Object[] {{{}}}; }}\n}}\n",
                               fmt::join(values, ", ")));
  }

 private:
  void mark(const Span& span, const ast::Modifiers& modifiers, std::string_view mark) {
    editor_.insertBefore(editor_.begin(span), mark);
    for (const ast::Word& word : modifiers.words) {
      // The driver, which is another class, names top-level classes.
      if (word.text == "static" || word.text == "private")
        editor_.replace(editor_.begin(word.span), editor_.end(word.span), "");
    }
  }

  void markMembers() {
    for (const ast::Variables& fields : unit_.top.fields) {
      mark(fields.span, fields.modifiers, "/*$member*/");
      for (const ast::Declarator& field : fields.declarators) fields_.insert(field.name.text);
    }
    for (const ast::Method& method : unit_.top.methods) mark(method.span, method.modifiers, "/*$member*/");
    for (const ast::Class& declared : unit_.top.classes)
      mark(declared.span, declared.modifiers, "/*$class*/");
    for (const ast::Initialiser& initialiser : unit_.top.initialisers) {
      const std::size_t brace = editor_.begin(initialiser.body.span);
      if (initialiser.isStatic) editor_.replace(brace - 1, brace, "");
      editor_.insertBefore(brace, "/*$member*/");
    }
  }

  /// A local goes by its thread's name and its own, and by its own alone where nothing else has that.
  void listLocals() {
    std::map<std::string, std::vector<std::string>> fieldsByName;
    for (std::size_t block = 0; block < unit_.threads.size(); ++block) {
      for (const ast::Statement& statement : unit_.threads[block].body.children) {
        if (statement.kind != ast::Statement::Kind::Variables) continue;
        for (const ast::Declarator& local : statement.variables->declarators) {
          locals_[nameOfBlock(unit_, block) + "." + local.name.text] = fieldOf(block, local);
          fieldsByName[local.name.text].push_back(fieldOf(block, local));
        }
      }
    }
    for (const auto& [name, fields] : fieldsByName) {
      if (fields.size() == 1 && !fields_.contains(name)) locals_[name] = fields[0];
    }
  }

  static std::string fieldOf(std::size_t block, const ast::Declarator& local) {
    return fmt::format("${}${}", block, local.name.text);
  }

  /// The field that keeps the last value of the local with this name, if there is such a local.
  std::optional<std::string> keep(const std::string& name) {
    const auto local = locals_.find(name);
    if (local == locals_.end()) return std::nullopt;
    kept_.insert(local->second);
    return local->second;
  }

  /// Turns an expression of `observe`, `exists` or `assert` into a method where it stands. Returns the call.
  std::string makeMethod(const ast::Expression& expression, std::size_t number) {
    std::size_t from = editor_.begin(expression.span);
    while (editor_[from - 1] == "(") --from;
    std::size_t to = editor_.end(expression.span);
    while (editor_[to] == ")") ++to;
    editor_.replace(from - 1, from, fmt::format("Object $check{}() throws Throwable {{ return ", number));
    editor_.insertBefore(to, "; } ");
    if (editor_[to] == ":") editor_.replace(to, editor_.next(to, ";"), "");
    for (std::size_t token = from; token < to; ++token) {
      if (editor_[token - 1] == ".") continue;
      const std::string name(editor_[token]);
      if (const auto field = editor_[token + 1] == "." && editor_[token + 3] != "("
                                 ? keep(name + "." + std::string(editor_[token + 2]))
                                 : std::nullopt) {
        editor_.replace(token, token + 3, *field);
      } else if (const auto alone = editor_[token + 1] != "(" ? keep(name) : std::nullopt) {
        editor_.replace(token, token + 1, *alone);
      }
    }
    return fmt::format("$check{}()", number);
  }

  void makeMethod(std::size_t block) {
    const ast::ThreadBlock& thread = unit_.threads[block];
    editor_.replace(editor_.begin(thread.span), editor_.begin(thread.body.span),
                    fmt::format("void $thread{}() throws Throwable", block));
    if (!thread.name.text.empty() && !fields_.contains(thread.name.text)) {
      editor_.append(fmt::format("/*$threads*/ static Thread {} = jmmcheck.Support.thread({});\n",
                                 thread.name.text, block));
    }
    std::string closing;
    for (const ast::Statement& statement : thread.body.children) {
      if (statement.kind != ast::Statement::Kind::Variables) continue;
      std::string copies;
      for (const ast::Declarator& local : statement.variables->declarators) {
        const std::string field = fieldOf(block, local);
        if (!kept_.contains(field)) continue;
        if (!local.initialiser) giveDefault(*statement.variables, local);
        copies += fmt::format("{} = {}; ", field, local.name.text);
        // Any other type may be inferred or local, and finding it costs a pass of javac.
        const std::string type = primitiveOf(*statement.variables, local);
        editor_.append(
            fmt::format("{} {};\n", type.empty() ? fmt::format("/*$type {}*/Object", field) : type, field));
      }
      if (copies.empty()) continue;
      // However the block ends, the local's last value is kept.
      editor_.replace(editor_.end(statement.span) - 1, editor_.end(statement.span), "; try {");
      closing.insert(0, fmt::format("}} finally {{ {}}} ", copies));
    }
    editor_.insertBefore(editor_.end(thread.body.span) - 1, closing);
  }

  /// Empty for a reference, and for `var`.
  static std::string primitiveOf(const ast::Variables& declaration, const ast::Declarator& local) {
    for (const char* name : {"boolean", "byte", "short", "char", "int", "long", "float", "double"}) {
      if (local.dimensions == 0 && declaration.type.is(name)) return name;
    }
    return "";
  }

  void giveDefault(const ast::Variables& declaration, const ast::Declarator& local) {
    const std::string type = primitiveOf(declaration, local);
    editor_.insertBefore(editor_.end(local.span), type.empty()        ? " = null"
                                                  : type == "boolean" ? " = false"
                                                                      : " = 0");
    for (const ast::Word& word : declaration.modifiers.words)
      editor_.replace(editor_.begin(word.span), editor_.end(word.span), "");
  }

  const ast::Unit& unit_;
  Editor& editor_;
  std::set<std::string> fields_;
  std::map<std::string, std::string> locals_;  ///< By each of its names, the field that would keep it.
  std::set<std::string> kept_;
};

}  // namespace

bool needsWrapper(const ast::Unit& unit) {
  return !unit.threads.empty() || !unit.top.fields.empty() || !unit.top.methods.empty() ||
         !unit.top.initialisers.empty();
}

std::string translate(const ast::Unit& unit, Editor editor, bool wrap,
                      const std::vector<std::string>& columns) {
  gatherHeader(unit, editor);
  dropAnnotationsAndExits(editor);
  if (wrap) Wrapper(unit, editor).wrap(columns);
  return editor.text();
}

std::string nameOfBlock(const ast::Unit& unit, std::size_t block) {
  const std::string& name = unit.threads.at(block).name.text;
  return name.empty() ? fmt::format("Thread-{}", block) : name;
}

std::string resultClass(std::string_view name) {
  constexpr std::string_view kLetters = "ZBSCIJFDL";
  constexpr std::array kTypes{"boolean", "byte", "short", "char", "int", "long", "float", "double", "Object"};
  const std::size_t count = std::min(name.find_first_not_of(kLetters), name.size());
  if (count == 0 || name.substr(count) != "_Result") return "";
  std::string fields;
  for (std::size_t i = 0; i < count; ++i)
    fields += fmt::format("public {} r{}; ", kTypes.at(kLetters.find(name[i])), i + 1);
  return fmt::format("package org.openjdk.jcstress.infra.results;\npublic final class {} {{ {}}}\n", name,
                     fields);
}

}  // namespace jmm::runner
