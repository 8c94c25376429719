#pragma once

// The objects of a program, and what has been learned about them.
//
// Lowering is optimistic: a pass assumes that no thread does what it has not yet seen one do. Whenever it
// learns something that contradicts an answer that it has already given, the heap is `stale` and the whole
// program is lowered again. The Program comes from a pass that learned nothing new, so every assumption in
// it holds of that very code. An object is known across passes by the context of its allocation.

#include <deque>
#include <set>
#include <unordered_map>

#include "core/program/program.hpp"
#include "frontend/java/lowering/term.hpp"
#include "frontend/java/semantics/symbols.hpp"

namespace jmm::frontend {

/// Orders what happens while threads are lowered, one after another.
using Tick = std::uint64_t;

/// A thread is known by an object that stands for it.
constexpr ObjectId kManyThreads = ~ObjectId{0};

constexpr std::uint32_t kMonitorOffset = 0;
/// The wait set of an object; among a class's statics, the state of its initialisation.
constexpr std::uint32_t kStateOffset = 1;
/// The value of a box, the length of an array or a string, the name of an enum constant.
constexpr std::uint32_t kValueOffset = kHeaderCells;
constexpr std::uint32_t kElementsOffset = kValueOffset + 1;

struct HeapCell {
  ObjectId object = 0;
  Type type = Type::Int;
  Cell::Role role = Cell::Role::Data;
  bool isFixed = false;  ///< Field::Storage::Fixed; `initial` is then its one value.
  /// It is the library's, which promises no ordering by an access that meets no other thread's.
  bool isQuiet = false;
  bool isLoaded = false;  ///< Some Load or Update may read it, so stores to it must be emitted.
  const Field* field = nullptr;
  Term initial = Term::constant(0);
  ObjectId writer = 0;  ///< The only thread that writes it after set-up, 0, or kManyThreads.
  ObjectSet stored;
  Tick lastStore = 0;
  // The last pass that relied on `writer` or a fixed value, on `isLoaded`, and on `stored`.
  int writerUsed = 0;
  int loadedUsed = 0;
  int storedUsed = 0;
};

struct HeapObject {
  Class* type = nullptr;  ///< For statics, their class.
  HeapCellId first = 0;
  std::uint32_t size = 0;
  int pass = 0;  ///< The last that allocated it.
  Tick born = 0;
  ObjectId creator = 0;
  const Class* madeEarlyBy = nullptr;  ///< The class whose initialiser made it ahead of time.
  bool isStatics = false;
  bool fromSetUp = false;
  bool isCachedBox = false;  ///< It came from valueOf, which shares the boxes of small numbers.
  Span origin;
  std::string name;  ///< The first variable that held it.
  std::optional<Parts> text;
  Class* mirrored = nullptr;  ///< The class of a Class object, or the array class of a VarHandle.
  Field* handled = nullptr;   ///< The field of a VarHandle.
};

/// What a program may do that takes bookkeeping elsewhere in it. That costs events, and so is left out until
/// a pass has seen the use.
enum class Use : std::uint8_t {
  ThreadObjects,  ///< It asks for the Thread of main, of a thread block or of an actor.
  Ends,           ///< It asks whether a thread has ended.
  ThreadCount,
  JoinOfMain,
  NestedStarts,  ///< A thread other than main starts one.
  Interrupts,
  SingleNotify,
  ComputedLengths,  ///< Of strings whose text depends on the execution.
  FailedInitialiser,
};

class Heap {
 public:
  Heap() : objects_(1) {}

  void beginPass();
  /// Forgets the objects that this pass did not allocate. Returns whether another pass is needed.
  bool endPass();
  [[nodiscard]] int pass() const { return pass_; }
  void invalidate() { stale_ = true; }
  Tick tick() { return ++clock_; }

  HeapObject& object(ObjectId id) { return objects_[id]; }
  HeapCell& cell(HeapCellId id) { return cells_[id]; }
  [[nodiscard]] const HeapObject& object(ObjectId id) const { return objects_[id]; }
  [[nodiscard]] const HeapCell& cell(HeapCellId id) const { return cells_[id]; }
  [[nodiscard]] HeapCellId cellAt(ObjectId id, std::uint32_t offset) const {
    return objects_[id].first + offset;
  }
  [[nodiscard]] bool exists(ObjectId id) const { return id == 0 || objects_[id].pass == pass_; }

  /// The object with this key, or 0.
  [[nodiscard]] ObjectId find(std::uint64_t key) const;
  /// Adds an object with a header and then cells like `body`, the last of them `repeats` times.
  ObjectId add(std::uint64_t key, Class* type, const std::vector<HeapCell>& body, std::size_t repeats = 1);
  /// Brings it into this pass with its default values.
  void revive(ObjectId id);

  ObjectId writerOf(HeapCellId id);
  void noteWriter(HeapCellId id, ObjectId thread);
  bool isLoaded(HeapCellId id);
  void noteLoaded(HeapCellId id);
  /// Whether any `synchronized` may take the object's monitor.
  bool isLocked(ObjectId id) { return isLoaded(cellAt(id, kMonitorOffset)); }
  void noteLocked(ObjectId id) { noteLoaded(cellAt(id, kMonitorOffset)); }
  /// Every reference that the cell can hold.
  ObjectSet referencesIn(HeapCellId id);
  void noteStored(HeapCellId id, const ObjectSet& references);
  Term fixedValue(HeapCellId id);
  void setFixed(HeapCellId id, Term value);

  /// Whether any part of the program has been seen to do this. `of` is the class that it concerns, if one.
  bool uses(Use use, const Class* of = nullptr);
  void noteUse(Use use, const Class* of = nullptr);
  /// The same for one that changes the values of objects, so that what was learned of them is wrong.
  void noteUseAfresh(Use use);
  [[nodiscard]] bool wantsFreshStart() const { return wantsFreshStart_; }
  /// An empty heap that knows of the same uses.
  [[nodiscard]] Heap fresh() const;
  /// The threads that call wait, each known by its place here.
  const std::vector<ObjectId>& waiters();
  std::size_t noteWaiter(ObjectId thread);

  /// The value of a string that is known now.
  [[nodiscard]] const std::string* constantText(ObjectId id) const;

  std::set<const Class*> impureInitialisers;
  std::set<const Node*> uncountedLoops;

 private:
  void learn(int usedInPass) { stale_ |= usedInPass == pass_; }

  std::deque<HeapObject> objects_;
  std::deque<HeapCell> cells_;
  std::unordered_map<std::uint64_t, ObjectId> byKey_;
  std::vector<HeapCellId> holdingReferences_;
  std::set<std::pair<Use, const Class*>> used_;
  std::set<std::pair<Use, const Class*>> denied_;
  std::vector<ObjectId> waiters_;
  int waitersUsed_ = 0;
  int pass_ = 0;
  bool stale_ = false;
  bool wantsFreshStart_ = false;
  Tick clock_ = 0;
};

}  // namespace jmm::frontend
