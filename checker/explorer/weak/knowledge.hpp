#pragma once

// The envelope's part of a state: who may still see which write, and who does not know which access. Times
// are left out, or no two paths would meet. Each access is described by the *holders* that know it: threads,
// their fences, and the writes that pass knowledge on to their readers.

#include "checker/explorer/fingerprint.hpp"
#include "checker/explorer/weak/envelope.hpp"

namespace jmm::explorer {

class KnowledgeHasher {
 public:
  KnowledgeHasher(const vm::Runtime& runtime, AccessLog& log, const Envelope& envelope)
      : vm_(runtime), log_(log), envelope_(envelope) {}

  /// After Fingerprinter::addMachine. Values that only a history holds are no garbage.
  void addTo(Fingerprinter& fingerprint);

 private:
  struct Holder {
    std::uint64_t name;
    Knowledge knowledge;
    Time aheadUntil = 0;
    Views::Id ahead = Views::kEmpty;
  };

  /// What a word of the fingerprint tells of, so that no two sorts give the same word.
  enum class Topic : std::uint8_t { Visible, Unknown, Read, Carrier, Order, Debt, Offer };

  /// A write that some thread may still see, or an access that some thread does not know.
  struct Fact {
    Time time;
    std::uint64_t name;
    std::uint64_t holders = 0;
  };

  struct Watched {
    vm::Cell cell;
    Time cover;
    std::size_t firstFact, endFact;
  };

  void addThreads();
  void addCell(Fingerprinter& fingerprint, vm::Ref object, vm::Cell cell);
  void addWatched(Fingerprinter& fingerprint, const Event& last, std::uint64_t name);
  void addRelease(Time write, std::uint64_t name);
  void addReads(Time latest, std::uint64_t name, bool isWatched);
  [[nodiscard]] bool isKnownToAll(Time time) const;
  /// Its name, its thread and its manner.
  [[nodiscard]] std::uint64_t kindOf(const Fact& write) const;
  void describe(const Watched& cell);
  /// Adds who is ahead of the read, or can get there, since their writes are offered to it.
  void describeRead(const Fact& read);
  [[nodiscard]] std::uint64_t holdersOf(Time time) const;
  void addWord(Topic topic, std::uint64_t subject, std::uint64_t detail);

  const vm::Runtime& vm_;
  AccessLog& log_;
  const Envelope& envelope_;
  std::vector<Holder> holders_;
  std::size_t threads_ = 0;  ///< The first holders are the threads that can still move.
  std::vector<Fact> visible_, unknown_, racingReads_;
  std::vector<Watched> watched_;
  std::vector<vm::Access> oldCells_;
  std::vector<std::uint64_t> words_;
};

}  // namespace jmm::explorer
