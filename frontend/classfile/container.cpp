#include "frontend/classfile/container.hpp"

#include <unzip.h>

#include <algorithm>
#include <filesystem>
#include <fstream>
#include <mutex>

#include "core/result/errors.hpp"

namespace jmm::classfile {
namespace {

namespace fs = std::filesystem;

void checkSize(std::uintmax_t size, const std::string& where) {
  if (size > kMaxClassFileBytes) throw InputError(where, "the file is larger than the limit of 16 MiB");
}

template <class Map>
std::vector<std::string> keysOf(const Map& files) {
  std::vector<std::string> keys;
  keys.reserve(files.size());
  for (const auto& file : files) keys.push_back(file.first);
  return keys;
}

class Folder final : public Container {
 public:
  explicit Folder(fs::path root) : root_(std::move(root)) {}

  [[nodiscard]] std::optional<Bytes> read(const std::string& path) const override {
    // The checked program chooses these names, and sees nothing outside the folder.
    const fs::path relative = fs::path(path).lexically_normal();
    if (relative.empty() || relative.is_absolute() || *relative.begin() == "..") return std::nullopt;
    std::error_code error;
    if (path.find('\0') != std::string::npos || !fs::is_regular_file(root_ / relative, error))
      return std::nullopt;
    return readBytes((root_ / relative).string());
  }

  [[nodiscard]] std::vector<std::string> list() const override {
    std::vector<std::string> paths;
    std::error_code error;
    for (fs::recursive_directory_iterator at(root_, error), end; !error && at != end; at.increment(error)) {
      std::error_code dangling;
      if (at->is_regular_file(dangling))
        paths.push_back(at->path().lexically_relative(root_).generic_string());
    }
    if (error) throw InputError(root_.string(), "cannot read the folder: " + error.message());
    std::ranges::sort(paths);
    return paths;
  }

  [[nodiscard]] std::string describe(const std::string& path) const override {
    return (root_ / path).string();
  }

 private:
  fs::path root_;
};

class Archive final : public Container {
 public:
  explicit Archive(std::string path) : path_(std::move(path)), zip_(unzOpen64(path_.c_str()), unzClose) {
    unz_global_info64 whole{};
    if (!zip_ || unzGetGlobalInfo64(zip_.get(), &whole) != UNZ_OK)
      throw InputError(path_, "this is not a jar, or it is damaged");
    // The longest that a name can be. minizip-ng takes the buffer's size in 16 bits.
    std::string name(0xFFFF, '\0');
    int status = unzGoToFirstFile(zip_.get());
    for (std::size_t seen = 1; status == UNZ_OK; status = unzGoToNextFile(zip_.get()), ++seen) {
      if (std::max<std::uint64_t>(seen, whole.number_entry) > kMaxJarEntries)
        throw InputError(path_, "the jar has more than the limit of 1,000,000 entries");
      unz_file_info64 info{};
      Entry entry{};
      status = unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0);
      if (status != UNZ_OK || unzGetFilePos64(zip_.get(), &entry.position) != UNZ_OK) break;
      entry.size = info.uncompressed_size;
      const std::string_view found(name.data(), info.size_filename);
      if (!found.ends_with('/')) entries_.emplace(found, entry);
    }
    if (status != UNZ_END_OF_LIST_OF_FILE && whole.number_entry != 0)
      throw InputError(path_, "the jar is damaged");
  }

  [[nodiscard]] std::optional<Bytes> read(const std::string& path) const override {
    const auto found = entries_.find(path);
    if (found == entries_.end()) return std::nullopt;
    checkSize(found->second.size, describe(path));
    std::string data(found->second.size, '\0');
    const std::scoped_lock lock(mutex_);
    const auto size = static_cast<unsigned>(data.size());
    const bool whole = unzGoToFilePos64(zip_.get(), &found->second.position) == UNZ_OK &&
                       unzOpenCurrentFile(zip_.get()) == UNZ_OK &&
                       unzReadCurrentFile(zip_.get(), data.data(), size) == static_cast<int>(size);
    // Closing compares the checksum.
    if (unzCloseCurrentFile(zip_.get()) != UNZ_OK || !whole)
      throw InputError(describe(path), "the jar is damaged");
    return Bytes::of(std::move(data));
  }

  [[nodiscard]] std::vector<std::string> list() const override { return keysOf(entries_); }
  [[nodiscard]] std::string describe(const std::string& path) const override { return path_ + "!/" + path; }

 private:
  struct Entry {
    unz64_file_pos position;
    std::uint64_t size;
  };

  std::string path_;
  std::unique_ptr<void, int (*)(unzFile)> zip_;
  std::map<std::string, Entry> entries_;
  mutable std::mutex mutex_;
};

class Memory final : public Container {
 public:
  explicit Memory(std::map<std::string, Bytes> files) : files_(std::move(files)) {}

  [[nodiscard]] std::optional<Bytes> read(const std::string& path) const override {
    const auto found = files_.find(path);
    return found == files_.end() ? std::nullopt : std::optional(found->second);
  }
  [[nodiscard]] std::vector<std::string> list() const override { return keysOf(files_); }
  [[nodiscard]] std::string describe(const std::string& path) const override { return path; }

 private:
  std::map<std::string, Bytes> files_;
};

}  // namespace

ContainerPtr openContainer(const std::string& path) {
  std::error_code error;
  if (fs::is_directory(path, error)) return std::make_shared<const Folder>(path);
  if (!fs::is_regular_file(path, error)) throw InputError(path, "there is no such jar or folder");
  return std::make_shared<const Archive>(path);
}

ContainerPtr inMemory(std::map<std::string, Bytes> files) {
  return std::make_shared<const Memory>(std::move(files));
}

Bytes readBytes(const std::string& path) {
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw InputError(path, "cannot read the file: " + error.message());
  checkSize(size, path);
  std::string data(size, '\0');
  std::ifstream file(path, std::ios::binary);
  if (!file.read(data.data(), static_cast<std::streamsize>(size)))
    throw InputError(path, "cannot read the file");
  return Bytes::of(std::move(data));
}

}  // namespace jmm::classfile
