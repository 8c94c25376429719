#include "frontend/subject/translation.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "frontend/classfile/names.hpp"
#include "frontend/java/syntax/parser.hpp"
#include "frontend/subject/discovery.hpp"

namespace jmm::subject {
namespace {

constexpr const char* kHolder = "Threads";

/// The token after the annotations and modifiers that start at `token`.
std::size_t skipModifiers(const Editor& tokens, std::size_t token) {
  static const std::set<std::string_view> kWords{"public", "abstract", "final", "strictfp",
                                                 "sealed", "non",      "-"};
  while (kWords.contains(tokens[token]) || (tokens[token] == "@" && tokens[token + 1] != "interface")) {
    if (tokens[token++] != "@") continue;
    while (tokens[++token] == ".") ++token;
    if (tokens[token] == "(") token = tokens.next(token + 1, ")") + 1;
  }
  return token;
}

/// Whether the top level has only a package, imports, and then declarations of classes.
bool isPlainJava(const Editor& tokens) {
  static const std::set<std::string_view> kKinds{"class", "interface", "enum", "record", "@"};
  bool inHeader = true;
  for (std::size_t token = 0; token < tokens.size(); ++token) {
    if (tokens[token] == ";") continue;
    const bool isFirst = token == 0;
    token = skipModifiers(tokens, token);
    if ((inHeader && tokens[token] == "import") || (isFirst && tokens[token] == "package")) {
      token = tokens.next(token, ";");
    } else if (kKinds.contains(tokens[token])) {
      inHeader = false;
      token = tokens.next(tokens.next(token, "{") + 1, "}");
    } else {
      return false;
    }
  }
  return true;
}

bool hasThreadBlock(const Editor& tokens) {
  const std::size_t keyword = tokens.next(0, "thread");
  return tokens[keyword + 1] == "{" || tokens[keyword + 2] == "{";
}

std::string fieldOf(const ThreadLocal& local) {
  return fmt::format("${}${}", local.thread, local.declarator->name.text);
}

}  // namespace

std::shared_ptr<const ast::Unit> parseUnlessPlain(const SourcePtr& source, const Editor& tokens,
                                                  const Deadline& deadline) {
  if (isPlainJava(tokens)) return nullptr;
  try {
    return std::make_shared<const ast::Unit>(frontend::parseUnit(source, deadline));
  } catch (const InputError&) {
    // It may be a compact source file in the syntax of a later Java. If not, javac finds the fault too.
    if (hasThreadBlock(tokens) || !source->path.ends_with(".java")) throw;
    return nullptr;
  }
}

Translation::Translation(std::shared_ptr<const ast::Unit> unit, const Question* why, Form form)
    : unit_(std::move(unit)), blocks_(*unit_, why), form_(form), file_(*unit_->source) {
  for (const std::string& part : unit_->package) wrapper_ += part + "/";
  wrapper_ += kWrapper;
  gatherHeader();
  markMembers();
  for (const ast::Expression& expression : unit_->observed) makeCheck(expression, "java.lang.Object");
  for (const auto* conditions : {&unit_->questions, &unit_->requirements}) {
    for (const ast::Expression& expression : *conditions) makeCheck(expression, "boolean");
  }
  if (why != nullptr) checks_[&why->expression] = kQuestionMethod;
  std::map<std::string_view, int> uses;
  for (std::size_t token = 0; token < file_.size(); ++token) ++uses[file_[token]];
  for (const auto& check : checks_) {
    if (check.first->span.file != unit_->source.get()) continue;
    for (const auto& mention : blocks_.mentions(*check.first, file_)) --uses[file_[mention.from]];
  }
  std::string handles;
  for (std::size_t thread = 0; thread < blocks_.names.size(); ++thread) {
    makeBody(thread);
    const std::string& name = blocks_.names[thread];
    const bool inQuestion = why != nullptr && why->source->text.find(name) != std::string::npos;
    if ((uses[name] < 2 && !inQuestion) || blocks_.hasField(name) || unit_->threads[thread].name.text.empty())
      continue;
    handles_.insert(thread);
    handles += fmt::format("static java.lang.Thread {}; ", name);
  }
  // In a class of their own they can be set before the file's initialisers run, which may name them.
  file_.prepend(handles.empty() ? fmt::format("final class {} {{ ", kWrapper)
                                : fmt::format("class {0}{1} {{ {2}}} final class {0} extends {0}{1} {{ ",
                                              kWrapper, kHolder, handles));
  file_.append("}\n");
}

/// Puts the package and the imports on line 1, since the file may have them anywhere.
void Translation::gatherHeader() {
  if (!unit_->package.empty()) {
    const std::size_t keyword = file_.next(0, "package");
    file_.replace(keyword, file_.next(keyword, ";") + 1, "");
    file_.prepend(fmt::format("package {}; ", fmt::join(unit_->package, ".")));
  }
  for (const ast::Import& import : unit_->imports) {
    const std::size_t from = file_.begin(import.span);
    const std::size_t to = file_.end(import.span);
    file_.replace(from, to, "");
    file_.prepend(file_.joined(from, to) + " ");
  }
}

void Translation::markMembers() {
  const auto mark = [&](const Span& span, const ast::Modifiers& modifiers, std::string_view with) {
    file_.insertBefore(file_.begin(span), with);
    for (const ast::Word& word : modifiers.words) {
      if (word.text == "static") file_.replace(file_.begin(word.span), file_.end(word.span), "");
    }
  };
  const ast::Class& top = unit_->top;
  for (const ast::Variables& fields : top.fields) mark(fields.span, fields.modifiers, modifier());
  for (const ast::Method& method : top.methods) mark(method.span, method.modifiers, modifier());
  for (const ast::Class& declared : top.classes)
    mark(declared.span, declared.modifiers, form_ == Form::InnerClasses ? "" : "static ");
  for (const ast::Initialiser& initialiser : top.initialisers) {
    const std::size_t brace = file_.begin(initialiser.body.span);
    if (initialiser.isStatic) file_.replace(brace - 1, brace, "");
    file_.insertBefore(brace, modifier());
  }
}

void Translation::renameLocals(const ast::Expression& expression, Editor& tokens) const {
  for (const ThreadBlocks::Mention& mention : blocks_.mentions(expression, tokens))
    tokens.replace(mention.from, mention.to, fieldOf(blocks_.locals[mention.local]));
}

void Translation::makeCheck(const ast::Expression& expression, std::string_view result) {
  const std::string name = fmt::format("$check{}", checks_.size());
  checks_[&expression] = name;
  // The tree leaves out the parentheses around an expression.
  std::size_t from = file_.begin(expression.span);
  while (file_[from - 1] == "(") --from;
  std::size_t to = file_.end(expression.span);
  while (file_[to] == ")") ++to;
  file_.replace(from - 1, from, fmt::format("{}{} {}() {{ return ", modifier(), result, name));
  file_.insertBefore(to, "; } ");
  if (file_[to] == ":") file_.replace(to, file_.next(to, ";"), "");
  renameLocals(expression, file_);
}

void Translation::makeBody(std::size_t thread) {
  const ast::ThreadBlock& block = unit_->threads[thread];
  const std::size_t open = file_.begin(block.body.span);
  const std::size_t close = file_.end(block.body.span) - 1;
  file_.replace(file_.begin(block.span), open, fmt::format("{}void $thread{}()", modifier(), thread));
  bool returns = false;
  for (std::size_t token = open; token < close; ++token) returns |= file_[token] == "return";

  std::map<const ast::Statement*, std::string> copies;
  for (const ThreadLocal& local : blocks_.locals) {
    if (local.thread == thread) copies[local.statement] += keep(local, returns);
  }
  std::erase_if(copies, [](const auto& entry) { return entry.second.empty(); });
  // What follows `if (true)` counts as reachable, even behind a loop that never ends.
  std::string closing;
  for (const auto& [statement, text] : copies) {
    closing.insert(0, returns ? fmt::format("}} finally {{ {}}} ", text) : text);
    if (!returns && statement != copies.rbegin()->first) continue;
    const std::size_t end = file_.end(statement->span);
    file_.replace(end - 1, end, returns ? "; try {" : "; if (true) {");
    if (!returns) closing.insert(0, "} ");
  }
  file_.insertBefore(close, closing);
}

std::string Translation::keep(const ThreadLocal& local, bool returns) {
  const ast::Variables& declaration = *local.statement->variables;
  const ast::Declarator& declarator = *local.declarator;
  const bool primitive = isPrimitive(declaration, declarator);
  const bool mayBeValue =
      primitive || declaration.type.is("var") || isValueClass(declaration.type.parts.back());
  if (!local.isNamed && !(mayBeValue && unit_->observed.empty())) return "";

  const std::string field = fieldOf(local);
  std::string type = file_.joined(file_.begin(declaration.type.span), file_.end(declaration.type.span));
  for (int i = 0; i < declarator.dimensions; ++i) type += "[]";
  const bool hasClasses = std::ranges::count(unit_->threads[local.thread].body.children,
                                             ast::Statement::Kind::Class, &ast::Statement::kind) != 0;
  if (declaration.type.is("var") || (hasClasses && !mayBeValue)) {
    inferred_.push_back(field);
    type = "java.lang.Object";
  }
  file_.append(fmt::format("{}{} {};\n", modifier(), type, field));
  // A default would stop it from being effectively final, so it gets none if it is sure to be assigned.
  const auto assigns = [&](const ast::Statement& statement) {
    const std::size_t first = file_.begin(statement.span);
    return file_[first] == declarator.name.text && file_[first + 1] == "=";
  };
  if (!declarator.initialiser &&
      (returns || std::ranges::none_of(unit_->threads[local.thread].body.children, assigns))) {
    const char* zero = !primitive ? " = null" : declaration.type.is("boolean") ? " = false" : " = 0";
    file_.insertBefore(file_.end(declarator.span), zero);
    for (const ast::Word& word : declaration.modifiers.words)
      file_.replace(file_.begin(word.span), file_.end(word.span), "");
  }
  return fmt::format("{} = {}; ", field, declarator.name.text);
}

Subject Translation::describe(const ClassOutline& wrapper) const {
  const auto field = [&](const std::string& name) -> std::optional<Member> {
    const auto found = std::ranges::find(wrapper.fields, name, &MemberOutline::name);
    return found != wrapper.fields.end() ? std::optional(wrapper.refer(*found)) : std::nullopt;
  };
  const auto isValue = [&](const ThreadLocal& local) {
    const std::optional<Member> kept = field(fieldOf(local));
    return kept && (kept->descriptor.size() == 1 ||
                    (kept->descriptor.starts_with("Ljava/lang/") &&
                     isValueClass(classfile::shortName(classfile::classOf(kept->descriptor)))));
  };
  Subject subject{Kind::Threads, "", wrapper_, unit_->threads.at(0).span, {wrapper_}};
  std::optional<ObjectId> self;
  if (form_ != Form::Static) {
    subject.main.push_back({{wrapper_, "<init>", "()V"}});
    self = ObjectId{0};
  }
  const auto check = [&](const ast::Expression& expression, const char* descriptor) {
    return Call{{wrapper_, checks_.at(&expression), descriptor}, self, {}, expression.span};
  };
  const auto condition = [&](const ast::Expression& expression) {
    return Condition{check(expression, "()Z"), frontend::textOf(expression.span)};
  };
  for (std::size_t i = 0; i < blocks_.names.size(); ++i) {
    subject.threads.push_back(
        {blocks_.names[i],
         {{wrapper_, fmt::format("$thread{}", i), "()V"}, self, {}, unit_->threads[i].span},
         std::nullopt});
    if (handles_.contains(i))
      subject.threads.back().handle = {wrapper_ + kHolder, blocks_.names[i], "Ljava/lang/Thread;"};
  }
  for (const auto& [name, shown] : blocks_.columns(isValue)) {
    if (const auto* expression = std::get_if<const ast::Expression*>(&shown)) {
      const bool isObserved = std::ranges::any_of(
          unit_->observed, [&](const ast::Expression& one) { return &one == *expression; });
      subject.columns.push_back({name, check(**expression, isObserved ? "()Ljava/lang/Object;" : "()Z")});
    } else {
      const auto* local = std::get_if<std::size_t>(&shown);
      subject.columns.push_back(
          {name, FieldRead{field(local != nullptr ? fieldOf(blocks_.locals[*local]) : name).value(), self}});
    }
  }
  if (blocks_.question != nullptr) subject.question = condition(*blocks_.question);
  for (const ast::Expression& requirement : unit_->requirements)
    subject.requirements.push_back(condition(requirement));
  return subject;
}

void makeQuestionMethod(Editor& question, bool isStatic) {
  question.prepend(fmt::format("{}boolean {}() {{ return ", isStatic ? "static " : "", kQuestionMethod));
  question.append("; }");
}

}  // namespace jmm::subject
