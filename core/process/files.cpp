#include "core/process/files.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

#include "core/result/errors.hpp"

namespace jmm {
namespace {

namespace fs = std::filesystem;

std::string_view trimmed(std::string_view line) {
  constexpr std::string_view kMark = "\xEF\xBB\xBF";
  if (line.starts_with(kMark)) line.remove_prefix(kMark.size());
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  return line.substr(0, line.find_last_not_of(" \t") + 1);
}

std::error_code lastError() { return {errno, std::generic_category()}; }

std::error_code write(const fs::path& path, const char* mode, std::string_view text) {
  std::FILE* file = std::fopen(path.c_str(), mode);
  if (file == nullptr) return lastError();
  std::error_code error;
  if (std::fwrite(text.data(), 1, text.size(), file) != text.size()) error = lastError();
  if (std::fclose(file) != 0 && !error) error = lastError();
  return error;
}

/// Writes beside the file and renames, which is atomic. A link keeps pointing at the new file.
std::error_code writeAndRename(const fs::path& path, const fs::file_status& old, std::string_view text) {
  std::error_code error;
  if (fs::exists(old) && access(path.c_str(), W_OK) != 0) return lastError();
  const fs::path target = fs::exists(old) ? fs::canonical(path, error) : path;
  if (error) return error;
  const fs::path draft = target.parent_path() / fmt::format(".jmmcheck-{}.tmp", getpid());
  error = write(draft, "wbx", text);
  if (error == std::errc::file_exists) return error;
  std::error_code ignored;
  if (!error && fs::exists(old)) fs::permissions(draft, old.permissions(), ignored);
  if (!error) fs::rename(draft, target, error);
  if (error) fs::remove(draft, ignored);
  return error;
}

}  // namespace

void forEachLine(const std::string& path, const std::function<void(std::string_view, int)>& visit) {
  std::ifstream in(path, std::ios::binary);
  std::array<char, 65536> block{};
  std::string line;
  int number = 0;
  char previous = 0;
  while (in) {
    in.read(block.data(), block.size());
    for (const char c : std::string_view(block.data(), static_cast<std::size_t>(in.gcount()))) {
      if (c == '\0')
        throw InputError(path, "the file holds NUL bytes, so it is UTF-16 or not text; save it as UTF-8");
      if (c == '\r' || (c == '\n' && previous != '\r')) {
        visit(trimmed(line), ++number);
        line.clear();
      } else if (c != '\n') {
        line += c;
      }
      previous = c;
    }
    if (line.size() > kMaxSourceBytes)
      throw InputError(path, fmt::format("line {} is longer than the limit of 1 MiB", number + 1));
  }
  if (!in.eof()) throw InputError(path, "cannot read the file: " + lastError().message());
  if (!line.empty()) visit(trimmed(line), ++number);
}

void replaceFile(const std::string& path, std::string_view text) {
  std::error_code ignored;
  const fs::file_status old = fs::status(path, ignored);
  // A pipe or a device cannot be replaced, and /dev/stdout must not be, even if it leads to a file.
  const bool isStream = (fs::exists(old) && !fs::is_regular_file(old)) || path.starts_with("/dev/std") ||
                        path.starts_with("/dev/fd/");
  if (const std::error_code error = isStream ? write(path, "ab", text) : writeAndRename(path, old, text))
    throw InputError(path, "cannot write the file: " + error.message());
}

}  // namespace jmm
