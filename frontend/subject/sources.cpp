#include "frontend/subject/sources.hpp"

#include <fmt/format.h>
#include <utf8.h>

#include <algorithm>
#include <filesystem>

#include "core/result/errors.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::subject {

void Sources::add(const std::string& className, const SourcePtr& source) {
  byClass_[className] = source;
  keep(source);
}

void Sources::keep(const SourcePtr& source) {
  if (source && std::ranges::count(kept_, source) == 0) kept_.push_back(source);
}

SourcePtr Sources::find(const classfile::ClassFile& file) const {
  if (const auto known = byClass_.find(file.name); known != byClass_.end()) return known->second;
  const std::string_view name = file.textIn(file.attributes, "SourceFile");
  const std::string_view package = classfile::packageOf(file.name);
  // A class file must not lead to a file outside the source path.
  if (name.empty() || name.find('/') != std::string_view::npos || package.find('.') != std::string_view::npos)
    return nullptr;
  const std::string path = package.empty() ? std::string(name) : fmt::format("{}/{}", package, name);
  const std::lock_guard lock(mutex_);
  if (const auto known = byPath_.find(path); known != byPath_.end()) return known->second;
  SourcePtr found = byPath_[path] = search(path);
  if (found) kept_.push_back(found);
  return found;
}

SourcePtr Sources::search(const std::string& relativePath) const {
  for (std::size_t i = 0; i < path_.size(); ++i) {
    std::error_code ignored;
    if (i == opened_.size()) {
      opened_.push_back(std::filesystem::exists(path_[i], ignored) ? classfile::openContainer(path_[i])
                                                                   : classfile::inMemory({}));
    }
    const auto bytes = opened_[i]->read(relativePath);
    if (bytes && bytes->data.size() <= kMaxSourceBytes)
      return makeSource(opened_[i]->describe(relativePath), std::string(bytes->data));
  }
  return nullptr;
}

std::vector<SourcePtr> Sources::all() const {
  const std::lock_guard lock(mutex_);
  return kept_;
}

Span spanOfLine(const SourceFile* source, int line) {
  if (source == nullptr) return {};
  const std::string_view text = source->line(line);
  const auto indent = static_cast<int>(std::min(text.find_first_not_of(" \t"), text.size()));
  return {source, line, indent + 1, line, static_cast<int>(utf8::distance(text.begin(), text.end())) + 1};
}

}  // namespace jmm::subject
