#pragma once

// Fields that the program only adds to, such as a pool's count of completed tasks. Their values reach nothing
// but other such fields, so they need not tell states apart. This is learnt from the loads that have been
// run.

#include <map>
#include <set>
#include <vector>

#include "checker/vm/classes.hpp"

namespace jmm::vm {

class Tallies {
 public:
  /// The instruction, which loads the field, is run for the first time.
  void noteLoad(Field& field, const Method& method, const Instruction& load);
  /// Its value may reach anything.
  void noteUse(const Field& field) {
    if (!field.isUsed) use(field);
  }

  /// Whether there is a new tally, or one has turned out to matter.
  [[nodiscard]] bool hasNews() const { return hasChanged_; }
  /// Sets Field::isTally and Class::tallyOffsets.
  void learn(Classes& classes);

 private:
  void use(const Field& field);

  std::multimap<const Field*, const Field*> feeders_;  ///< For each field, those that are added to it.
  std::set<Field*> added_;

  bool hasChanged_ = false;
};

}  // namespace jmm::vm
