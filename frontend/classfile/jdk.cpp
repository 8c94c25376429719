#include "frontend/classfile/jdk.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/mman.h>
#include <unistd.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "core/result/errors.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::classfile {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kHeaderBytes = 28;
constexpr std::uint32_t kHashPrime = 0x01000193;

/// The attributes of an entry of the image.
enum Part : std::uint8_t { kEnd, kModule, kParent, kBase, kExtension, kOffset, kPackedSize, kSize };

std::string findHome() {
  if (const char* home = std::getenv("JAVA_HOME"); home != nullptr && *home != 0) return home;
  const char* path = std::getenv("PATH");
  std::istringstream folders(path != nullptr ? path : "");
  for (std::string folder; std::getline(folders, folder, ':');) {
    std::error_code error;
    const fs::path java = fs::canonical(fs::path(folder) / "java", error);
    if (!error) return java.parent_path().parent_path().string();
  }
  throw InputError("jmmcheck",
                   "this needs a JDK, and there is no `java` on the PATH; install JDK 17, 21 or 25 "
                   "(on Debian, openjdk-17-jdk-headless), or name one with --java-home");
}

std::string versionOf(const std::string& home) {
  constexpr std::string_view kKey = "JAVA_VERSION=\"";
  std::ifstream release(fs::path(home) / "release");
  for (std::string line; std::getline(release, line);) {
    if (line.starts_with(kKey)) return line.substr(kKey.size(), line.rfind('"') - kKey.size());
  }
  throw InputError(home, "this is not a JDK: it has no file `release` that gives its version");
}

std::uint32_t hashOf(std::string_view name, std::uint32_t seed) {
  for (const char byte : name) seed = seed * kHashPrime ^ static_cast<std::uint8_t>(byte);
  return seed & 0x7FFFFFFF;
}

}  // namespace

JdkPtr Jdk::open(const std::optional<std::string>& home) {
  auto jdk = std::make_shared<Jdk>();
  jdk->home_ = home ? *home : findHome();
  jdk->version_ = versionOf(jdk->home_);
  jdk->release_ = std::atoi(jdk->version_.c_str());
  if (jdk->release_ != 17 && jdk->release_ != 21 && jdk->release_ != 25) {
    throw InputError(
        jdk->home_,
        fmt::format("JDK {} is not supported; name JDK 17, 21 or 25 with --java-home", jdk->version_));
  }
  jdk->mapImage();
  return jdk;
}

void Jdk::mapImage() {
  const std::string path = home_ + "/lib/modules";
  const int file = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
  const auto size = static_cast<std::size_t>(file < 0 ? 0 : lseek(file, 0, SEEK_END));
  void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file, 0);
  if (file >= 0) close(file);
  if (start == MAP_FAILED) throw InputError(path, "cannot read the JDK's classes");
  image_ = {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapped) { munmap(mapped, size); })};
  if (word(0) != 0xCAFEDADA) throw InputError(path, "this is not a JDK's image");
  buckets_ = word(16);
  locations_ = kHeaderBytes + std::uint64_t{8} * buckets_;
  strings_ = locations_ + word(20);
  contents_ = strings_ + word(24);
}

std::string_view Jdk::slice(std::uint64_t offset, std::uint64_t size) const {
  if (offset > image_.data.size() || size > image_.data.size() - offset) {
    throw InputError(home_ + "/lib/modules", "the JDK's image is damaged");
  }
  return image_.data.substr(offset, size);
}

std::uint32_t Jdk::word(std::uint64_t offset) const {
  std::uint32_t value = 0;
  std::memcpy(&value, slice(offset, sizeof value).data(), sizeof value);
  return value;
}

std::string_view Jdk::text(std::uint64_t offset) const {
  const std::string_view rest = slice(strings_ + offset, contents_ - strings_ - offset);
  return rest.substr(0, rest.find('\0'));
}

// The index is a perfect hash: a bucket holds an entry's place, or the seed of a second hash.
std::optional<std::string_view> Jdk::find(std::string_view name) const {
  if (buckets_ == 0) return std::nullopt;
  const auto redirect = static_cast<std::int32_t>(
      word(kHeaderBytes + std::uint64_t{4} * (hashOf(name, kHashPrime) % buckets_)));
  if (redirect == 0) return std::nullopt;
  const std::uint64_t place = redirect < 0 ? ~redirect : hashOf(name, redirect) % buckets_;
  std::array<std::uint64_t, 32> parts{};
  for (std::uint64_t at = locations_ + word(kHeaderBytes + 4 * (buckets_ + place));;) {
    const auto head = static_cast<std::uint8_t>(slice(at++, 1)[0]);
    if (head >> 3 == kEnd) break;
    for (const char byte : slice(at, (head & 7) + 1)) {
      parts[head >> 3] = parts[head >> 3] << 8 | static_cast<std::uint8_t>(byte);
      ++at;
    }
  }
  const std::string_view parent = text(parts[kParent]);
  const std::string_view extension = text(parts[kExtension]);
  if (name != fmt::format("/{}/{}{}{}{}{}", text(parts[kModule]), parent, parent.empty() ? "" : "/",
                          text(parts[kBase]), extension.empty() ? "" : ".", extension)) {
    return std::nullopt;
  }
  if (parts[kPackedSize] != 0) {
    throw InputError(home_, "a compressed image (jlink --compress) is not supported; name a full JDK");
  }
  return slice(contents_ + parts[kOffset], parts[kSize]);
}

std::optional<std::string_view> Jdk::moduleOf(std::string_view package) const {
  // Pairs of words: whether the package is empty in a module, and that module's name.
  const auto modules = find("/packages/" + binaryName(package));
  for (std::size_t at = 0; modules && at + 8 <= modules->size(); at += 8) {
    const auto pair = static_cast<std::uint64_t>(modules->data() - image_.data.data()) + at;
    if (word(pair) == 0) return text(word(pair + 4));
  }
  return std::nullopt;
}

std::optional<Bytes> Jdk::read(std::string_view module, std::string_view path) const {
  const auto data = find(fmt::format("/{}/{}", module, path));
  return data ? std::optional(Bytes{*data, image_.owner}) : std::nullopt;
}

}  // namespace jmm::classfile
