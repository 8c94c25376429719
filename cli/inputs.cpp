#include "cli/inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <filesystem>
#include <fstream>

#include "core/process/files.hpp"

namespace jmm::cli {
namespace {

namespace fs = std::filesystem;
using Kind = Input::Kind;

constexpr std::size_t kMostInputs = 1'000'000;

std::string lowered(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

std::string extensionOf(const fs::path& path) { return lowered(path.extension().string()); }
bool isList(const fs::path& path) { return path.filename().native().starts_with('@'); }

std::optional<Kind> kindOf(const fs::path& path) {
  const std::string extension = extensionOf(path);
  if (extension == ".java" || extension == ".mj") return Kind::Source;
  if (extension == ".litmus") return Kind::Litmus;
  if (extension == ".class") return Kind::ClassFile;
  if (extension == ".jar") return Kind::Classes;
  return std::nullopt;
}

class Finder {
 public:
  void add(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      search(path);
    } else if (isList(path)) {
      readList(path);
    } else {
      keep({path.string(), kindOf(path).value_or(Kind::Source)});
    }
  }

  std::vector<Input> inputs;
  Skips skipped;

 private:
  void keep(Input input) {
    if (inputs.size() == kMostInputs)
      throw InputError("jmmcheck", "the arguments stand for more than the limit of 1,000,000 files");
    inputs.push_back(std::move(input));
  }

  void fail(const fs::path& path, const InputError& error) {
    keep({path.string(), Kind::Source, false, error});
  }
  void fail(const fs::path& path, std::string_view message) {
    fail(path, InputError(path.string(), message));
  }

  void search(const fs::path& folder) {
    const std::size_t before = inputs.size();
    const std::size_t classFiles = walk(folder);
    if (inputs.size() == before && classFiles == 0) {
      fail(folder, "the folder holds no .java, .mj, .class or .litmus file");
    } else if (inputs.size() == before) {
      keep({folder.string(), Kind::Classes, true});
    } else if (classFiles > 0) {
      skipped[{"file", "compiled (name a folder that holds only class files)"}] += classFiles;
    }
  }

  /// Adds the sources and litmus tests, and gives the number of class files. Hidden folders and links to
  /// folders are left out, as they only repeat files.
  std::size_t walk(const fs::path& folder) {
    std::error_code error;
    std::vector<std::pair<std::string, std::optional<Kind>>> entries;
    std::size_t classFiles = 0;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
      const fs::path& path = at->path();
      std::error_code ignored;
      const bool isFolder = at->is_directory(ignored);
      const std::optional<Kind> kind = isFolder ? std::nullopt : kindOf(path);
      if (path.filename().native().starts_with('.')) {
        ++skipped[{isFolder ? "folder" : "file", "hidden"}];
      } else if (isFolder && at->is_symlink(ignored)) {
        ++skipped[{"folder", "behind a link"}];
      } else if (isFolder || kind == Kind::Source || kind == Kind::Litmus) {
        entries.emplace_back(path.native(), kind);
      } else if (kind == Kind::ClassFile) {
        ++classFiles;
      } else {
        ++skipped[{"file", kind ? "packed in a jar (name it to check it)" : "not .java, .mj or .litmus"}];
      }
    }
    if (error) fail(folder, "cannot read the folder: " + error.message());
    std::sort(entries.begin(), entries.end());
    for (auto& [path, kind] : entries) {
      if (kind) {
        keep({std::move(path), *kind, true});
      } else {
        classFiles += walk(path);
      }
    }
    return classFiles;
  }

  /// herd's index file: one name on each line, relative to the list's own folder.
  void readList(const fs::path& list) {
    std::vector<fs::path> names;
    try {
      forEachLine(list, [&](std::string_view line, int) {
        if (!line.empty() && line[0] != '#') names.push_back(list.parent_path() / line);
      });
    } catch (const InputError& error) {
      return fail(list, error);
    }
    std::error_code ignored;
    const fs::path identity = fs::weakly_canonical(list, ignored);
    if (std::ranges::find(open_, identity) != open_.end()) return fail(list, "the list includes itself");
    if (names.empty()) ++skipped[{"list", "empty"}];
    if (++listsRead_ > kMostInputs) throw InputError(list.string(), "the lists include each other too often");
    open_.push_back(identity);
    for (const fs::path& name : names) add(name);
    open_.pop_back();
  }

  std::vector<fs::path> open_;
  std::size_t listsRead_ = 0;
};

bool looksLikeSource(const fs::path& path) {
  return kindOf(path) || isList(path) || extensionOf(path) == ".cat";
}

bool isPage(const fs::path& path) {
  constexpr std::string_view kStart = "<!doctype html";
  std::array<char, kStart.size()> start{};
  std::ifstream(path, std::ios::binary).read(start.data(), start.size());
  return extensionOf(path) == ".html" || extensionOf(path) == ".htm" ||
         lowered({start.begin(), start.end()}) == kStart;
}

}  // namespace

Inputs findInputs(const Options& options) {
  Finder finder;
  for (const std::string& argument : options.inputs) finder.add(argument);
  for (const std::string& name : options.classes) finder.inputs.push_back({name, Kind::ClassName});
  Inputs found;
  found.isBatch = options.shard.count > 1 || finder.inputs.size() != 1 || finder.inputs[0].walked;
  found.skipped = std::move(finder.skipped);
  for (std::size_t i = 0; i < finder.inputs.size(); ++i) {
    (i % options.shard.count == options.shard.number - 1 ? found.chosen : found.others)
        .push_back(std::move(finder.inputs[i]));
  }
  return found;
}

void requireSafePage(const Options& options, const Inputs& inputs) {
  if (!options.html) return;
  const fs::path page = *options.html;
  const auto refuse = [&](std::string_view reason) {
    throw InputError(page.string(), fmt::format("--html takes the name of the page to write, and {}; nothing "
                                                "was written. Try --html report.html",
                                                reason));
  };
  std::error_code ignored;
  const fs::path real = fs::weakly_canonical(page, ignored);
  if (looksLikeSource(page) || looksLikeSource(real)) refuse("this looks like a source file");
  if (!fs::is_regular_file(page, ignored)) return;
  std::vector<std::string> read = options.models;
  if (options.compare) read.push_back(*options.compare);
  for (const auto* list : {&inputs.chosen, &inputs.others}) {
    for (const Input& input : *list) read.push_back(input.path);
  }
  if (std::ranges::any_of(read, [&](const std::string& path) { return fs::equivalent(path, page, ignored); }))
    refuse("this file is an input");
  if (fs::file_size(page, ignored) > 0 && !isPage(real)) refuse("this file holds something else");
}

}  // namespace jmm::cli
