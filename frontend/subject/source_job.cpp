#include "frontend/subject/source_job.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <filesystem>

#include "frontend/classfile/names.hpp"
#include "frontend/java/syntax/parser.hpp"
#include "frontend/subject/jcstress.hpp"

namespace jmm::subject {
namespace {

namespace fs = std::filesystem;

std::string packageOf(const Editor& tokens) {
  std::string name;
  const std::size_t keyword = tokens.next(0, "package");
  for (std::size_t token = keyword + 1, end = tokens.next(token, ";"); token < end; ++token)
    name += tokens[token];
  return name;
}

/// Outside a comment, a byte in another encoding would silently become another character.
void checkEncoding(const SourceFile& source, const Editor& tokens) {
  if (utf8::is_valid(source.bytes.begin(), source.bytes.end())) return;
  for (std::size_t token = 0; token < tokens.size(); ++token) {
    const std::string_view before = tokens[token].substr(0, tokens[token].find("\uFFFD"));
    if (before.size() == tokens[token].size()) continue;
    Span span = tokens.spanOf(token);
    if (before.find('\n') == std::string_view::npos)
      span.column += static_cast<int>(utf8::distance(before.begin(), before.end()));
    throw InputError(span, "this byte is not UTF-8; save the file as UTF-8");
  }
}

}  // namespace

SourceJob::SourceJob(SourcePtr source, const CompileOptions& options, Form form)
    : source_(std::move(source)), options_(&options) {
  const Editor tokens(*source_);
  checkEncoding(*source_, tokens);
  if (options.question) why_ = std::make_shared<const Question>(*options.question);
  if (auto unit = parseUnlessPlain(source_, tokens, options.deadline))
    translation_ = std::make_shared<const Translation>(std::move(unit), why_.get(), form);

  job_ = {source_->path, translation_ ? translation_->file().text() : source_->text, packageOf(tokens)};
  fs::path root = fs::path(source_->path).parent_path() / ".";
  for (std::string_view rest = job_.package; !rest.empty();
       rest.remove_prefix(std::min(rest.find('.'), rest.size() - 1) + 1))
    root /= "..";
  job_.sourcePath = options.sourcePath;
  job_.sourcePath.insert(job_.sourcePath.begin(), root.lexically_normal());
  job_.classPath = classfile::expandClassPath(options.classPath);
  for (const SourcePtr& edited : options.edited) job_.edited[edited->path] = edited->text;
  if (translation_) job_.inferred = translation_->inferred();
  addStubs(tokens);
  if (why_ && hasThreads()) ask(translation_->wrapper(), form == Form::Static);
}

void SourceJob::addStubs(const Editor& tokens) {
  bool needed = false;
  for (std::size_t token = 0; token < tokens.size(); ++token) {
    needed |= tokens[token] == "JCStressTest" || tokens[token] == "jcstress";
    if (const auto text = resultClassSource(tokens[token]))
      job_.stubs[fmt::format("{}.{}", kResultPackage, tokens[token])] = *text;
  }
  if (needed) job_.stubs.merge(annotationSources());
}

void SourceJob::ask(const std::string& owner, bool isStatic) {
  asked_.emplace(*why_->source);
  if (hasThreads()) translation_->renameLocals(why_->expression, *asked_);
  makeQuestionMethod(*asked_, isStatic);
  job_.addition = {classfile::binaryName(owner), asked_->text()};
}

Condition SourceJob::question(const std::string& owner, std::optional<ObjectId> receiver) const {
  const Span& span = why_->expression.span;
  return {{{owner, std::string(kQuestionMethod), "()Z"}, receiver, {}, span}, frontend::textOf(span)};
}

SourcePtr SourceJob::sourceAt(const std::string& path) const {
  if (path == source_->path) return source_;
  for (const SourcePtr& edited : options_->edited) {
    if (edited->path == path) return edited;
  }
  return readSource(path);
}

void SourceJob::reject(const JavacError& error) const {
  if (error.line == 0) throw InputError(source_->path, error.message);
  const SourcePtr file = error.path.empty() ? why_->source : sourceAt(error.path);
  const Span span = error.path.empty() ? asked_.value().origin(error.line, error.column)
                    : file == source_ && translation_
                        ? translation_->file().origin(error.line, error.column)
                        : Span{file.get(), error.line, error.column, error.line, error.column + 1};
  throw InputError(span,
                   error.code == "compiler.err.illegal.char" ? describeStrayCharacter(span) : error.message);
}

SourcesPtr SourceJob::accept(const JavacResult& result) const {
  if (result.error) reject(*result.error);
  const auto sources = std::make_shared<Sources>(options_->sourcePath);
  sources->keep(source_);
  std::map<std::string, SourcePtr> read{{"", nullptr}};
  for (const JavacResult::Class& made : result.classes) {
    if (!read.contains(made.source)) read[made.source] = sourceAt(made.source);
    sources->add(made.name, read[made.source]);
  }
  if (why_) sources->keep(why_->source);
  return sources;
}

}  // namespace jmm::subject
