#pragma once

// Which tests a set of classes holds. The first kind that fits decides: jcstress tests, JUnit tests, each
// `main`, else the classes themselves. Thread blocks come before them all; see thread_blocks.hpp.

#include <functional>
#include <string>
#include <vector>

#include "frontend/subject/outline.hpp"

namespace jmm::subject {

/// The class that holds a file's top-level members and thread blocks.
constexpr std::string_view kWrapper = "$Mj";

constexpr std::string_view kNothingToRun =
    "there is nothing to run: no thread block, test, main method or class with methods";

bool isWrapper(std::string_view className);

/// A test that has been found, and may still turn out to be malformed.
struct Found {
  Kind kind;
  std::string name;
  std::string owner;
  /// All but the Subject's name and its --why. Throws InputError. A JUnit test needs the Outlines in which it
  /// was found; any other takes deeper ones of the same classes too.
  std::function<Subject(Outlines&)> describe;
};

enum class Search : std::uint8_t {
  Named,   ///< The user named this file or class, so something in it is checked.
  Folder,  ///< A source file in a folder: a class with no test counts only if it is @ThreadSafe.
  /// A jar or a folder of class files: every jcstress test, JUnit test and @ThreadSafe class, each by its
  /// full name.
  Library,
};

/// The tests among these classes. A sole `main` or class is called `stem`.
std::vector<Found> findTests(Outlines& outlines, const std::vector<std::string>& classes,
                             const std::string& stem, Search search);

}  // namespace jmm::subject
