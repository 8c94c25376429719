#include "cli/inputs.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

namespace jmm::cli {
namespace {

namespace fs = std::filesystem;

class Finder {
 public:
  void add(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
      const std::size_t before = inputs_.size();
      walk(path);
      if (inputs_.size() == before) fail(path, "the folder holds no .java, .mj or .litmus file");
    } else if (path.filename().native().starts_with('@')) {
      readList(path);
    } else {
      inputs_.push_back({path.string(), false, std::nullopt});
    }
  }

  std::vector<Input> take() { return std::move(inputs_); }

 private:
  void fail(const fs::path& path, std::string_view message) {
    inputs_.push_back({path.string(), false, InputError(path.string(), message).what()});
  }

  /// Hidden folders and links to folders are left out, as they only repeat files.
  void walk(const fs::path& folder) {
    std::error_code error;
    std::vector<std::pair<std::string, bool>> entries;
    for (fs::directory_iterator at(folder, error), end; !error && at != end; at.increment(error)) {
      const std::string& path = at->path().native();
      if (path[path.rfind('/') + 1] == '.') continue;
      std::error_code ignored;
      const bool isFolder = at->is_directory(ignored);
      if (isFolder ? !at->is_symlink(ignored)
                   : path.ends_with(".java") || path.ends_with(".mj") || path.ends_with(".litmus")) {
        entries.emplace_back(path, isFolder);
      }
    }
    if (error) fail(folder, "cannot read the folder: " + error.message());
    std::sort(entries.begin(), entries.end());
    for (auto& [path, isFolder] : entries) {
      if (isFolder) {
        walk(path);
      } else {
        inputs_.push_back({std::move(path), true, std::nullopt});
      }
    }
  }

  /// herd's index file: one name on each line, relative to the list's own folder.
  void readList(const fs::path& list) {
    std::error_code error;
    const fs::path identity = fs::canonical(list, error);
    std::ifstream in(list);
    if (error || !in) return fail(list, "cannot read the list: " + std::generic_category().message(errno));
    if (std::find(open_.begin(), open_.end(), identity) != open_.end())
      return fail(list, "the list includes itself");
    open_.push_back(identity);
    for (std::string line; std::getline(in, line);) {
      if (line.starts_with("\xEF\xBB\xBF")) line.erase(0, 3);
      line.erase(0, line.find_first_not_of(" \t"));
      line.erase(line.find_last_not_of(" \t\r") + 1);
      if (!line.empty() && line[0] != '#') add(list.parent_path() / line);
    }
    open_.pop_back();
  }

  std::vector<Input> inputs_;
  std::vector<fs::path> open_;
};

}  // namespace

std::vector<Input> findInputs(const std::vector<std::string>& arguments, Shard shard) {
  Finder finder;
  for (const std::string& argument : arguments) finder.add(argument);
  std::vector<Input> inputs = finder.take();
  std::vector<Input> slice;
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    if (i % shard.count == shard.number - 1) slice.push_back(std::move(inputs[i]));
  }
  return slice;
}

}  // namespace jmm::cli
