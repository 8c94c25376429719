// A library method is parsed and typed only when a program calls it, so this does it for all of them.

#include <gtest/gtest.h>

#include <algorithm>
#include <filesystem>

#include "frontend/java/semantics/world.hpp"

namespace jmm::frontend {
namespace {

/// Returns the number of bodies.
int typeMethods(World& world, Class* declared) {
  world.complete(declared);
  int count = 0;
  for (const auto& entry : declared->methods) {
    Method* method = entry.second;
    if (method->owner != declared || method->block == nullptr) continue;
    EXPECT_NO_THROW(world.bodyOf(method)) << declared->name << "." << entry.first;
    ++count;
  }
  for (const auto& entry : declared->nested) count += typeMethods(world, entry.second);
  return count;
}

TEST(Library, ParsesAndTypesWhole) {
  const auto root = std::filesystem::path(JMMCHECK_SOURCE_DIR) / "library";
  World world(makeSource("empty.mj", "thread a {}"), {});
  int count = 0;
  for (const auto& file : std::filesystem::recursive_directory_iterator(root)) {
    if (file.path().extension() != ".java") continue;
    std::string name = file.path().lexically_relative(root).replace_extension().generic_string();
    std::replace(name.begin(), name.end(), '/', '.');
    count += typeMethods(world, world.library(name));
  }
  EXPECT_GT(count, 600);
}

}  // namespace
}  // namespace jmm::frontend
