#include "checker/explorer/places.hpp"

#include <fmt/format.h>

#include "checker/explorer/naming.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::explorer {

Places::Places(const subject::Sources& sources, const vm::Class& home)
    : sources_(sources), files_(sources.all()) {
  const SourceFile* own = fileOf(home);
  std::stable_partition(files_.begin(), files_.end(),
                        [&](const SourcePtr& file) { return file.get() == own; });
}

const SourceFile* Places::fileOf(const vm::Class& type) {
  const SourceFile*& known = known_[&type];
  if (known != nullptr) return known;
  SourcePtr source = sources_.find(*type.file);
  std::string name(type.file->textIn(type.file->attributes, "SourceFile"));
  if (name.empty()) name = classfile::shortName(type.name) + ".class";
  const auto same = std::ranges::find_if(files_, [&](const SourcePtr& file) {
    return source ? file == source : file->text.empty() && file->path == name;
  });
  if (same != files_.end()) return known = same->get();
  files_.push_back(source ? source : std::make_shared<const SourceFile>(SourceFile{name}));
  return known = files_.back().get();
}

Span Places::spanOf(vm::Site site) {
  if (site.method == nullptr || !site.method->holder->file) return {home()};
  return subject::spanOfLine(fileOf(*site.method->holder), site.line);
}

std::vector<std::string> Places::describeStack(const vm::Thread& thread) {
  std::vector<std::string> lines;
  for (auto frame = thread.frames.rbegin(); frame != thread.frames.rend(); ++frame) {
    const vm::Method& method = *frame->method;
    if (method.holder->isHidden) continue;
    const std::string place = describeLine(spanOf({&method, frame->line()}), home());
    const bool isNamed = !method.name.starts_with("lambda$") && !method.name.starts_with('$');
    lines.push_back(isNamed ? fmt::format("{}.{} ({})", simpleName(*method.holder), method.name, place)
                            : place);
  }
  return lines;
}

}  // namespace jmm::explorer
