#include "frontend/classfile/class_path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>
#include <sstream>

#include "core/result/errors.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::classfile {
namespace {

namespace fs = std::filesystem;

/// A main attribute of a jar's manifest; empty if it has none. A line that starts with a space continues.
std::string manifestValue(const Container& jar, std::string_view key) {
  const auto manifest = jar.read("META-INF/MANIFEST.MF");
  std::istringstream lines(manifest ? std::string(manifest->data) : "");
  std::optional<std::string> value;
  for (std::string line; std::getline(lines, line);) {
    if (line.ends_with('\r')) line.pop_back();
    if (line.empty() || (value && line[0] != ' ')) break;
    if (value) {
      *value += line.substr(1);
    } else if (line.starts_with(fmt::format("{}: ", key))) {
      value = line.substr(key.size() + 2);
    }
  }
  return value.value_or("");
}

using Opened = std::vector<std::pair<std::string, ContainerPtr>>;

void openEntry(const fs::path& path, std::set<fs::path>& seen, Opened& opened) {
  std::error_code error;
  if (!seen.insert(fs::weakly_canonical(path, error)).second) return;
  const ContainerPtr container = openContainer(path.string());
  opened.emplace_back(path.string(), container);
  if (fs::is_directory(path, error)) return;
  std::istringstream more(manifestValue(*container, "Class-Path"));
  for (std::string name; more >> name;) {
    const fs::path next = path.parent_path() / (name.starts_with("file:") ? name.substr(5) : name);
    if (fs::exists(next, error)) openEntry(next, seen, opened);
  }
}

Opened openAll(const std::vector<std::string>& entries) {
  Opened opened;
  std::set<fs::path> seen;
  for (const std::string& entry : entries) {
    const fs::path path = entry.empty() ? "." : entry;
    if (path.filename() != "*") {
      openEntry(path, seen, opened);
      continue;
    }
    std::error_code error;
    std::set<fs::path> jars;
    for (const auto& file :
         fs::directory_iterator(path.has_parent_path() ? path.parent_path() : ".", error)) {
      if (file.path().extension() == ".jar" || file.path().extension() == ".JAR") jars.insert(file.path());
    }
    if (error) throw InputError(entry, "there is no such folder");
    for (const fs::path& jar : jars) openEntry(jar, seen, opened);
  }
  return opened;
}

}  // namespace

std::vector<std::string> expandClassPath(const std::vector<std::string>& entries) {
  std::vector<std::string> paths;
  for (auto& entry : openAll(entries)) paths.push_back(std::move(entry.first));
  return paths;
}

ClassPath::ClassPath(JdkPtr jdk, const std::vector<std::string>& entries) : jdk_(std::move(jdk)) {
  for (const auto& [path, files] : openAll(entries)) {
    const bool isFolder = fs::is_directory(path);
    entries_.push_back({files, isFolder ? Origin::User : Origin::Library,
                        !isFolder && manifestValue(*files, "Multi-Release") == "true"});
  }
}

ClassPath ClassPath::with(ContainerPtr classes) const {
  ClassPath longer = *this;
  const bool multiRelease = manifestValue(*classes, "Multi-Release") == "true";
  longer.entries_.insert(longer.entries_.begin(), {std::move(classes), Origin::User, multiRelease});
  return longer;
}

std::optional<Bytes> ClassPath::read(const Entry& entry, const std::string& path) const {
  for (int release = jdk_->release(); entry.multiRelease && release >= 9; --release) {
    if (auto bytes = entry.files->read(fmt::format("META-INF/versions/{}/{}", release, path))) return bytes;
  }
  return entry.files->read(path);
}

FoundClass ClassPath::find(std::string_view name) const {
  constexpr int kVersionOfRelease0 = 44;
  const std::string path = fmt::format("{}.class", name);
  if (const auto module = jdk_->moduleOf(packageOf(name))) {
    auto bytes = jdk_->read(*module, path);
    return {bytes ? std::make_shared<const ClassFile>(std::move(*bytes), path) : nullptr};
  }
  for (const Entry& entry : entries_) {
    auto bytes = read(entry, path);
    if (!bytes) continue;
    auto file = std::make_shared<const ClassFile>(std::move(*bytes), entry.files->describe(path));
    if (file->name != name) {
      throw InputError(file->origin, fmt::format("the file holds the class {}, so it is in the wrong folder "
                                                 "for this class path",
                                                 binaryName(file->name)));
    }
    if (file->version > kVersionOfRelease0 + jdk_->release()) {
      throw InputError(file->origin,
                       fmt::format("the class is for Java {}, and the JDK is {}; name a later one "
                                   "with --java-home",
                                   file->version - kVersionOfRelease0, jdk_->version()));
    }
    return {file, entry.origin};
  }
  return {};
}

std::vector<Bytes> ClassPath::resources(const std::string& path) const {
  std::vector<Bytes> found;
  for (const Entry& entry : entries_) {
    if (auto bytes = read(entry, path)) found.push_back(std::move(*bytes));
  }
  return found;
}

}  // namespace jmm::classfile
