#include "repair/change.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

namespace jmm::repair {
namespace {

using Kind = Change::Kind;

bool addModifiers(const DeclaredName& field, const ChangeSet& changes, std::vector<Edit>& edits) {
  std::vector<std::string> modifiers(field.declarators.size());
  for (const Change* change : changes) {
    if (!change->field || change->field->declaration != field.declaration) continue;
    std::string& modifier = modifiers[change->field->place];
    if (!modifier.empty()) return false;
    modifier = change->kind == Kind::Final ? "final " : "volatile ";
  }
  if (!modifiers[0].empty()) edits.push_back(insertBefore(field.type, modifiers[0]));
  const SourceFile* file = field.type.file;
  const std::string_view lead =
      textOf(field.declaration).substr(0, beginOf(field.type) - beginOf(field.declaration));
  for (std::size_t i = 1; i < modifiers.size(); ++i) {
    if (modifiers[i] == modifiers[i - 1]) continue;
    const std::size_t begin = endOf(field.declarators[i - 1]);
    const std::size_t end = beginOf(field.declarators[i]);
    // A comment between the names would be lost.
    if (file->bytes.find('/', begin) < end) return false;
    edits.push_back({file, begin, end,
                     fmt::format(";{}{}{}{} ", separatorBefore(field.declaration), lead, modifiers[i],
                                 textOf(field.type))});
  }
  return true;
}

std::string listed(std::vector<std::string> items) {
  std::string last = std::move(items.back());
  items.pop_back();
  return items.empty() ? last : fmt::format("{} and {}", fmt::join(items, ", "), last);
}

std::string phrase(Kind kind, const std::string& subjects) {
  switch (kind) {
    case Kind::Final: return "make " + subjects + " final";
    case Kind::Volatile: return "make " + subjects + " volatile";
    case Kind::ReadOnce: return "read " + subjects + " once";
    case Kind::Fence: return "add " + subjects;
    case Kind::LockMethod: return "make " + subjects + " synchronized";
    default: return "put " + subjects + " under one lock";
  }
}

}  // namespace

std::optional<std::vector<Edit>> editsOf(const ChangeSet& changes) {
  std::vector<Edit> edits;
  for (const Change* change : changes) {
    if (change->prerequisite && std::find(edits.begin(), edits.end(), change->prerequisite) == edits.end()) {
      edits.push_back(*change->prerequisite);
    }
  }
  std::vector<Span> modified;
  for (const Change* change : changes) {
    edits.insert(edits.end(), change->edits.begin(), change->edits.end());
    if (!change->field || std::count(modified.begin(), modified.end(), change->field->declaration) > 0)
      continue;
    modified.push_back(change->field->declaration);
    if (!addModifiers(*change->field, changes, edits)) return std::nullopt;
  }
  if (!normalise(edits)) return std::nullopt;
  return edits;
}

std::string describe(const ChangeSet& changes) {
  std::map<Kind, std::vector<std::string>> subjects;
  for (const Change* change : changes) {
    std::vector<std::string>& list = subjects[change->kind];
    if (std::find(list.begin(), list.end(), change->subject) == list.end()) list.push_back(change->subject);
  }
  std::string text;
  for (const auto& [kind, list] : subjects) text += (text.empty() ? "" : "; ") + phrase(kind, listed(list));
  return text;
}

}  // namespace jmm::repair
