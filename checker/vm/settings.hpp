#pragma once

#include <cstddef>
#include <map>
#include <string>

namespace jmm::vm {

/// The machine's short cuts. None changes a result, which tests show by switching each off.
struct Summaries {
  bool locks = true;   ///< An unfair lock or semaphore, a condition and a latch take one step a call.
  bool joins = true;   ///< So does Thread.join.
  bool pools = true;   ///< So does a pool's worker between two tasks.
  bool spins = true;   ///< A Phaser or a transfer queue parks at once, as on one processor.
  bool caches = true;  ///< The JDK loads classes and locale data in one step.
};

struct Settings {
  int processors = 4;
  std::map<std::string, std::string> properties;
  double stallSeconds = 1;  ///< A time-out of at most this may pass at any moment.
  std::size_t memoryBytes = std::size_t{4} << 30;
  Summaries summaries;
  /// A class whose own thread safety is in question. Its races are not trusted, even if it is the JDK's.
  std::string checkedClass;
};

}  // namespace jmm::vm
