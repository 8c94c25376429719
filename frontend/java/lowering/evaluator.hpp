#pragma once

// Lowers one thread by running its Java as far as the values are known, and writing code for the rest.
// Calls are inlined, loops unrolled, and each allocation in each context gets an object of its own.
//
// Until the first thread starts or the first value is unknown, the program is in set-up: stores become the
// cells' initial values and no code is written.

#include "frontend/java/lowering/pass.hpp"
#include "frontend/java/semantics/restore.hpp"

namespace jmm::frontend {

class Evaluator {
 public:
  using Terms = std::vector<Term>;

  /// Without a thread it lowers the epilogue.
  Evaluator(Pass& pass, ThreadPlan* thread);

  void runThread();
  void runEpilogue();

  // What the kinds of test are made of.

  Flow& flow() { return flow_; }
  Heap& heap() { return heap_; }
  /// The arguments begin with the receiver, if it has one.
  Term invoke(Method* method, const Terms& arguments);
  /// Checks the receiver and dispatches on it.
  Term invokeVirtual(Method* method, const Terms& arguments);
  /// The values of a thread block's outermost locals at its end.
  Terms runBlock(Method* block);
  void initialise(Class* declared);
  void assumeInitialised(Class* declared) { initialising_.push_back(declared); }
  Term construct(Class* declared, Method* constructor);
  Term readField(Field* field, Term object);
  Term newArray(Class* type, Term length);
  Term intern(const std::string& text);
  Term newString(Parts parts);
  Term box(Term value, Type type);
  /// Appends the value as String.valueOf gives it, which may call toString.
  void show(Parts& parts, Term value, Type type, const std::string& format = {});
  void append(Parts& parts, Part part);
  Term callLibrary(const char* className, const char* name, const Terms& arguments);
  void addColumn(std::string name, Term value, Type type);
  void addCondition(Term holds, const Span& span, bool isQuestion);
  Term sameReference(Term a, Term b);
  /// Runs `body` for each group of the objects that the reference can be, and merges the results.
  Term split(Term reference, const std::function<const void*(ObjectId)>& groupOf,
             const std::function<Term(const ObjectSet&)>& body);
  /// Runs `handler` on whatever `body` throws.
  Term catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler);
  void raise(Term exception);

 private:
  using Kind = Node::Kind;

  struct Place {
    Term object;
    Term offset;
    std::vector<HeapCellId> cells;
    Type type = Type::Int;
    Mode mode = Mode::Plain;  ///< That of an ordinary access.
    bool perThread = false;
    std::uint32_t modification = 0;  ///< For the Instruction.

    [[nodiscard]] bool isDirect() const { return object.isFixed() && offset.isFixed(); }
  };

  /// Something that a jump or an exception must pass on its way out.
  struct Enclosure {
    enum class Kind : std::uint8_t { Target, Catch, Finally, Monitor };

    Kind kind;
    const Node* node = nullptr;
    Junction* junction = nullptr;
    /// For a Finally, the paths that enter it, by the enclosure that they are bound for.
    std::map<std::size_t, Junction>* exits = nullptr;
    std::size_t height = 0;
    Term monitor;
    Term reentered;  ///< Whether the thread held the monitor already.
    Tick tick = 0;
    Span span;
  };
  /// The destination of an exception.
  static constexpr std::size_t kThrown = ~std::size_t{0};

  struct Frame {
    Method* method = nullptr;
    std::size_t base = 0;       ///< Its first local.
    std::size_t enclosure = 0;  ///< Where it returns to.
    std::uint64_t branches = 0;
    int recursion = 0;
  };

  /// Where a condition goes if its value is `when`.
  struct Fork {
    Junction* junction;
    bool when;
  };

  struct Round {
    std::size_t position = 0;
    Tick start = 0;
    /// Two hidden locals: whether leaving the round out would lose something, and whether it cannot repeat
    /// for ever.
    std::size_t flags = 0;
    Terms locals;
    CellMap memory;
    Term justLocked;
    std::uint64_t setUpChanges = 0;
    bool blocks = false;
    bool mayOnlyWait = false;  ///< It may be kept although it only waits, because the round before it worked.
  };

  /// Counts that tell what a loop has done since it began.
  struct Activity {
    std::uint64_t starts = 0;
    std::uint64_t joins = 0;
    std::uint64_t sharedAccesses = 0;
    std::uint64_t prints = 0;
  };

  // expressions.cpp
  Term evaluate(const Node& node);
  Term evaluateKind(const Node& node);
  Terms evaluateAll(const Node& node, std::size_t first = 0);
  void test(const Node& condition, bool when, Junction& to);
  Term logical(const Node& node);
  Term conditional(const Node& node);
  Term binary(const Node& node);
  Term assign(const Node& node);
  Term convert(Term value, const JavaType& from, const JavaType& to);
  Term instanceOf(Term reference, Class* declared);
  Term checkCast(Term reference, Class* declared);
  Term checkReceiver(Term reference, Class* declared);
  Term& local(std::size_t slot) { return flow_.state.locals[frames_.back().base + slot]; }
  [[nodiscard]] bool inLibrary() const { return frames_.empty() || frames_.back().method->owner->isLibrary; }

  // control.cpp
  Term target(const Node& node);
  void breakOut(const Node& node);
  void leave(std::size_t destination, Term value);
  void fail(const Class* type, const Span& span);
  void throwIf(Term condition, const char* className, const std::function<Parts()>& message = {});
  void throwNew(const char* className, const std::function<Parts()>& message = {}, Term cause = {});
  void cut(std::string what, bool deepens);
  void tryCatch(const Node& node);
  void withCleanUp(const std::function<void()>& body, const std::function<void(bool thrown)>& cleanUp);
  void switchCases(const Node& node);
  void noteReached(const Node& node);
  void assertion(const Node& node);

  // loops.cpp
  void loop(const Node& node);
  bool cutsShort(int completed, const Activity& before);
  void openRound(const Node& node);
  std::pair<Term, Term> compareRound(const Node& node, const Round& round);
  bool closeRound(const Node& node, bool& mayBeEndless);
  void markRounds(Term kept, Term finite);
  Term sameValue(Term a, Term b, Type type);

  // calls.cpp
  Term call(const Node& node, const Fork* fork);
  Term dispatch(Method* method, Terms arguments, bool isVirtual, const Fork* fork);
  Term pinned(Method* method, Terms arguments, std::size_t next, const Fork* fork);
  Term inlineBody(Method* method, const Terms& arguments, const Fork* fork, Terms* finalLocals = nullptr);
  Term create(const Node& node);
  void freeze(Class* declared, Term object);

  // classes.cpp
  ObjectId staticsOf(Class* declared);
  bool initialiseEarly(Class* declared);
  void initialiseOnce(Class* declared, bool runsCode);
  void runInitialiser(Class* declared);

  // objects.cpp
  ObjectId allocate(Class* type, std::uint64_t identity, const std::function<std::vector<HeapCell>()>& body,
                    std::size_t repeats = 1);
  ObjectId shared(Class* type, std::uint64_t key, const std::vector<HeapCell>& body, bool& isNew);
  ObjectId allocateInstance(Class* declared);
  Term newArrays(const JavaType& type, const Terms& lengths, std::size_t next);
  Term arrayOf(Class* type, const Terms& elements);
  Term cloneOf(Term reference);
  Term classObject(Class* declared);
  Term unbox(Term reference, Type type);
  Term isCached(Term value, Type type);
  [[nodiscard]] bool isComputedBox(ObjectId id);
  Term canonicalBox(Term reference);
  Term lookUp(Term reference, const std::function<Term(ObjectId)>& valueOf);
  ObjectSet filter(Term reference, const std::function<bool(ObjectId)>& keep);
  void nameObject(Term value, const std::string& name);

  // memory.cpp
  Place placeOf(const Node& node);
  Place placeAt(Term object, std::uint32_t offset);
  Place fieldPlace(Field* field, Term object);
  Place elementPlace(Term array, Term index);
  Term lengthOf(Term array);
  Term load(const Place& place, Mode mode);
  Term loadFixed(const Place& place, bool dependency);
  std::optional<Term> knownValue(HeapCellId id, Mode mode);
  Term resultOf(const Place& place);
  void store(const Place& place, Term value, Mode mode);
  void storeFixed(const Place& place, Term value);
  void storeElement(const Place& place, Term value);
  bool noteStore(const Place& place, Term value, Mode mode);
  [[nodiscard]] bool isForwarded(HeapCellId id, Mode mode) const;
  [[nodiscard]] Address addressOf(const Place& place) const;
  void emitAccess(Action action, const Place& place);
  void endSetUp();
  void requireFresh(ObjectId id);

  // atomics.cpp
  Term access(const Place& place, const AccessMode& mode, const Terms& operands);
  Term update(const Place& place, Mode mode, Op op, Term value, std::optional<Term> expected);
  std::pair<Term, Term> compareAndSet(const Place& place, Mode mode, Term expected, Term value);
  Term handleAccess(const Node& node);
  Term accessThrough(const HeapObject& handle, const Node& node, const Terms& values);
  Field* fieldNamed(Term owner, Term name);
  Term fieldTraits(Term owner, Term name);
  Term findHandle(Term owner, Term name, Term type, bool isStatic);
  Term choose(bool spurious);

  // monitors.cpp
  void synchronizedBlock(Term monitor, const std::function<void()>& body);
  void holding(Term monitor, Term reentered, const std::function<void()>& body);
  void release(const Enclosure& block);
  Term holds(Term monitor);
  Term lock(Term monitor, bool tries = false);
  Term takeLock(Term monitor, bool tries);
  void unlock(Term monitor, bool isVolatile = false);
  void letGo(Term monitor);
  Term pickWaiter(Term waiting);

  // threads.cpp
  void runMain();
  ThreadPlan& addThread(ObjectId key, std::string name);
  void start(ThreadPlan& plan);
  void startThread(const Terms& arguments);
  void join(Term key);
  void exit(Term status);
  Term currentThread();
  void print(Term text);
  void addNote(std::string sentence);
  [[nodiscard]] std::string here(const Span& span) const;
  [[nodiscard]] bool isConcurrent() const;
  [[nodiscard]] ObjectId threadKey() const { return thread_ != nullptr ? thread_->key : 0; }

  // strings.cpp
  Term concatenate(const Node& node);
  Term textLength(const Parts& parts);
  Term stringLength(Term string);
  const std::string& textOf(ObjectId id);
  Term stringEquals(Term a, Term b);
  Term charAt(Term string, Term position);
  Term format(Term pattern, Term arguments);

  // intrinsics.cpp
  Term intrinsic(Method* method, const Terms& arguments);
  Term randomBelow(Term bound);

  Pass& pass_;
  World& world_;
  Heap& heap_;
  ThreadPlan* thread_;
  Flow flow_;
  bool inSetUp_ = false;
  Class* early_ = nullptr;  ///< The class that is being initialised ahead of time.
  std::uint64_t setUpChanges_ = 0;
  std::vector<std::pair<Term, Span>> setUpLocks_;
  std::uint64_t context_ = 0;
  std::vector<Frame> frames_;
  std::vector<Enclosure> enclosures_;
  std::vector<Round> rounds_;
  std::vector<Class*> initialising_;
  std::set<HeapCellId> writtenByEpilogue_;
  Term current_;           ///< The thread's Thread.
  bool isPooled_ = false;  ///< It is a task that runs as one of a pool's workers.
  Junction exited_;        ///< The end of the thread.
  Activity activity_;
  std::size_t lastPrint_ = ~std::size_t{0};  ///< The position after it.
  const Node* steering_ = nullptr;           ///< The condition of the loop that is being tested.
  /// While the value of `n = n + 1` is evaluated: its read of n, and the number of the modification.
  std::pair<const Node*, std::uint32_t> reread_;
  /// For each `assert`: the register that says it was reached, and where that was last set.
  std::map<const Node*, std::pair<Term, std::size_t>> reachedAssertions_;
  int depth_ = 0;
  std::uint64_t steps_ = 0;
};

}  // namespace jmm::frontend
