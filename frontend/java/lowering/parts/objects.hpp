#pragma once

// Brings objects into the pass, and names them.

#include <functional>
#include <string>
#include <vector>

#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

/// Whether accesses to the class's cells may be left out where they meet no other thread's. The atomic
/// classes keep every access, since users choose them for their ordering.
inline bool isQuiet(const Class& owner) {
  return owner.isLibrary && owner.package != "java.util.concurrent.atomic";
}

class Objects : ThreadPart {
 public:
  Objects(const ThreadPart& common, SetUp& setUp, Rounds& rounds)
      : ThreadPart(common), setUp_(setUp), rounds_(rounds) {}

  /// A new object, known across passes by its context and `identity`. `body` gives its cells the first time,
  /// the last of them `repeats` times.
  ObjectId allocate(Class* type, std::uint64_t identity, const std::function<std::vector<HeapCell>()>& body,
                    std::size_t repeats = 1);
  /// A new object with default values in its fields. No constructor runs.
  ObjectId allocateInstance(Class* declared);
  /// An object that is the same wherever it is asked for. `isNew` says that no pass has made it before.
  ObjectId shared(Class* type, std::uint64_t key, const std::vector<HeapCell>& body, bool& isNew);
  /// The object that holds a class's static fields. The class need not be initialised.
  ObjectId staticsOf(Class* declared);
  /// Its java.lang.Class.
  Term classObject(Class* declared);
  /// Gives a constant object and its library parts the name of a variable, unless they have one.
  void name(Term value, const std::string& variable);

 private:
  SetUp& setUp_;
  Rounds& rounds_;
};

}  // namespace jmm::frontend
