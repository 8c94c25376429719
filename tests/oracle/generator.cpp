#include "generator.hpp"

#include <random>

namespace oracle {
namespace {

using Kind = Statement::Kind;
using Operator = Expression::Kind;

class Generator {
 public:
  Generator(Family family, std::uint32_t seed) : family_(family), random_(seed) {}

  Program run() {
    drawFeatures();
    threadCount_ = chance(60) ? 2 : chance(85) ? 3 : 4;
    fieldCount_ = chance(15) ? 1 : threadCount_ > 2 && chance(50) ? 3 : 2;
    const bool twins = chance(20);
    for (thread_ = 0; thread_ < threadCount_; ++thread_) {
      const bool twin = twins && thread_ > 0 && chance(75);
      program_.threads.push_back(twin ? program_.threads.back() : thread());
    }
    program_.observesLocals = chance(twins ? 60 : 95);
    program_.observesMemory = !program_.observesLocals || chance(60);
    program_.startedAtRunTime = chance(35);
    return program_;
  }

 private:
  int below(int bound) { return static_cast<int>(random_() % static_cast<unsigned>(bound)); }
  bool chance(int percent) { return below(100) < percent; }
  template <class T>
  T oneOf(std::initializer_list<T> choices) {
    return choices.begin()[below(static_cast<int>(choices.size()))];
  }
  [[nodiscard]] bool tiny() const { return family_ == Family::Tiny; }
  [[nodiscard]] bool disciplined() const { return family_ == Family::Disciplined; }

  void drawFeatures() {
    const bool atomics = !tiny() && chance(55);
    const int volatiles = disciplined() ? 50 : oneOf({0, 0, 35});
    for (Declared& field : program_.fields) {
      field = atomics && chance(70) ? Declared::Atomic
              : chance(volatiles)   ? Declared::Volatile
                                    : Declared::Plain;
    }
    program_.volatileBox = chance(disciplined() ? 80 : 25);
    fences_ = family_ == Family::General && chance(35);
    monitors_ = chance(tiny() ? 20 : 35);
    loops_ = !tiny() && chance(40);
    objects_ = chance(tiny() ? 10 : 25);
    arrays_ = chance(tiny() ? 10 : 20);
    joins_ = chance(tiny() ? 8 : 15);
    failures_ = chance(tiny() ? 8 : 25);
    branches_ = chance(tiny() ? 80 : 55);
    storesFirst_ = chance(tiny() ? 10 : 50);
  }

  Block thread() {
    loaded_ = 0;
    accesses_ = 0;
    hasBox_ = false;
    budget_ = threadCount_ == 4 ? 1 + below(2) : 2 + below(threadCount_ == 2 ? 4 : 2);
    if (tiny() && threadCount_ == 2 && budget_ == 5) budget_ = 3;
    Block result;
    while (budget_ > 0) append(result, 0);
    return result;
  }

  Block block(int depth) {
    Block result;
    do {
      append(result, depth + 1);
    } while (budget_ > 0 && chance(40));
    return result;
  }

  void append(Block& to, int depth) {
    const bool nests = depth < 2;
    if (nests && branches_ && loaded_ > 0 && chance(35)) return to.push_back(branch(depth));
    if (nests && monitors_ && chance(depth == 0 ? 35 : 45)) {
      const int monitor = below(kMonitors);
      return to.push_back(locked(monitor, block(depth)));
    }
    if (fences_ && accesses_ > 0 && chance(40)) {
      to.push_back({.kind = Kind::Fence, .fence = static_cast<Fence>(below(5))});
    }
    if (joins_ && chance(20)) {
      to.push_back({.kind = Kind::Join, .target = (thread_ + 1 + below(threadCount_ - 1)) % threadCount_});
    }
    --budget_;
    if (nests && loops_ && chance(25)) {
      to.push_back(loop());
    } else if (objects_ && chance(50)) {
      useObject(to);
    } else {
      to.push_back(guarded(access()));
    }
    if (failures_ && loaded_ > 0 && chance(25)) to.push_back(failure());
  }

  static Statement locked(int monitor, Block body) {
    return {.kind = Kind::Synchronized, .target = monitor, .body = std::move(body)};
  }

  /// In a disciplined program, puts most plain accesses under the monitor that guards their variable.
  Statement guarded(const Statement& access) {
    const bool isField = access.place.kind == Place::Kind::Field;
    const bool plain = !isField || program_.fields[access.place.field] == Declared::Plain;
    if (!disciplined() || !plain || chance(15)) return access;
    return locked(isField ? access.place.field % kMonitors : 0, {access});
  }

  Statement branch(int depth) {
    Statement result{.kind = Kind::If, .value = condition()};
    const int before = budget_;
    result.body = block(depth);
    if (chance(45)) {
      budget_ = before;
      // Arms that do the same are what tells causality from a rule about dependencies.
      result.rest = chance(35) ? result.body : block(depth);
      budget_ = std::min(budget_, before - 1);
    }
    return result;
  }

  Statement failure() {
    if (chance(65)) return {.kind = Kind::Assert, .value = condition()};
    const Expression divisor = binary(Operator::Xor, loadedLocal(), constant(below(3)));
    return {.kind = Kind::Assign, .target = 2, .value = binary(Operator::Divide, constant(3), divisor)};
  }

  Statement loop() {
    const Place where = field();
    const auto exitIf = [](Operator op, int index, int value) {
      return binary(op, local(index), constant(value));
    };
    if (program_.fields[where.field] == Declared::Atomic && chance(55)) {
      const Statement first = load(where);
      Statement swap = compareAndSet(where, oneOf({Kind::CompareAndSet, Kind::WeakCompareAndSet}));
      const Expression swapped = exitIf(Operator::Equal, swap.target, 1);
      if (chance(25)) return {.kind = Kind::Loop, .value = swapped, .body = {swap}};
      if (chance(25)) {
        swap = {.kind = Kind::GetAndSet, .target = first.target, .place = where, .mode = Mode::Volatile};
        swap.value = constant(1);
        return {.kind = Kind::Loop, .value = exitIf(Operator::NotEqual, first.target, 1), .body = {swap}};
      }
      swap.expected = local(first.target);
      swap.value = binary(Operator::Add, local(first.target), constant(1));
      return {.kind = Kind::Loop, .value = swapped, .body = {first, swap}};
    }
    const Statement first = load(where);
    Statement result{.kind = Kind::Loop};
    result.value = chance(60) ? exitIf(Operator::NotEqual, first.target, 0)
                              : exitIf(Operator::Equal, first.target, below(3));
    result.body = {monitors_ && chance(40) ? locked(below(kMonitors), {first}) : guarded(first)};
    if (chance(10)) {
      result.rest = {guarded(load(field()))};
    } else if (chance(25)) {
      Statement write = store(field());
      write.value = constant(1 + below(2));
      result.rest = {guarded(write)};
    } else if (chance(10)) {
      result.rest = {{.kind = Kind::Assign, .target = nextLocal(), .value = constant(3)}};
    }
    return result;
  }

  void useObject(Block& to) {
    const Place box{.kind = Place::Kind::Box};
    if (!hasBox_ && chance(thread_ == 0 ? 85 : 25)) {
      to.push_back({.kind = Kind::New, .value = value()});
      if (fences_ && chance(40))
        to.push_back({.kind = Kind::Fence, .fence = oneOf({Fence::StoreStore, Fence::Release})});
      to.push_back({.kind = Kind::Store, .place = box, .value = local(kBoxLocal)});
      hasBox_ = true;
      return;
    }
    if (!hasBox_ || chance(25)) to.push_back({.kind = Kind::Load, .target = kBoxLocal, .place = box});
    hasBox_ = true;
    const Place member{
        .kind = oneOf({Place::Kind::FinalOfBox, Place::Kind::PlainOfBox, Place::Kind::PlainOfBox})};
    const Statement use = member.kind == Place::Kind::PlainOfBox && chance(25) ? store(member) : load(member);
    const Expression notNull = binary(Operator::NotEqual, local(kBoxLocal), constant(0));
    const Statement absent{.kind = Kind::Assign, .target = use.target, .value = constant(3)};
    to.push_back(failures_ && chance(50)
                     ? use
                     : Statement{.kind = Kind::If, .value = notNull, .body = {use}, .rest = {absent}});
  }

  Statement access() {
    const bool first = accesses_ == 0;
    const Place where = arrays_ && chance(45) ? element() : field();
    if (isAtomic(where) && chance(25)) {
      const Kind kind = oneOf({Kind::GetAndAdd, Kind::GetAndSet, Kind::CompareAndExchange,
                               Kind::CompareAndSet, Kind::WeakCompareAndSet});
      return compareAndSet(where, kind);
    }
    const int loads = first ? (tiny() ? 90 : 50) : tiny() && budget_ <= 0 ? 10 : 45;
    return chance(storesFirst_ ? (first ? 5 : 80) : loads) ? load(where) : store(where);
  }

  [[nodiscard]] bool isAtomic(const Place& where) const {
    return where.kind == Place::Kind::Field && program_.fields[where.field] == Declared::Atomic;
  }

  /// Mostly each thread begins at one field and goes on to the next thread's, which closes a cycle.
  Place field() {
    const int inCycle = thread_ + (accesses_++ == 0 ? 0 : 1);
    return {.field = chance(70) ? inCycle % fieldCount_ : below(fieldCount_)};
  }

  Place element() {
    ++accesses_;
    Place result{.kind = Place::Kind::Element, .index = constant(below(kElements))};
    if (loaded_ > 0 && chance(65)) {
      result.index =
          failures_ && chance(50) ? loadedLocal() : binary(Operator::And, loadedLocal(), constant(1));
    }
    return result;
  }

  Mode modeAmong(std::initializer_list<Mode> modes) { return disciplined() ? Mode::Volatile : oneOf(modes); }

  Statement load(const Place& where) {
    return {.kind = Kind::Load,
            .target = nextLocal(),
            .place = where,
            .mode = modeAmong({Mode::Plain, Mode::Opaque, Mode::Acquire, Mode::Volatile})};
  }

  Statement store(const Place& where) {
    return {.kind = Kind::Store,
            .place = where,
            .mode = modeAmong({Mode::Plain, Mode::Opaque, Mode::Release, Mode::Volatile}),
            .value = value()};
  }

  Statement compareAndSet(const Place& where, Kind kind) {
    Statement result{.kind = kind, .place = where, .mode = Mode::Volatile, .value = value()};
    result.expected = constant(chance(60) ? 0 : below(3));
    result.target = nextLocal();
    if (kind == Kind::CompareAndExchange)
      result.mode = modeAmong({Mode::Acquire, Mode::Release, Mode::Volatile});
    if (kind == Kind::WeakCompareAndSet) {
      result.mode = modeAmong({Mode::Plain, Mode::Acquire, Mode::Release, Mode::Volatile});
    }
    return result;
  }

  int nextLocal() { return loaded_++ % kIntLocals; }
  Expression loadedLocal() {
    return local(chance(60) ? (loaded_ - 1) % kIntLocals : below(std::min(loaded_, kIntLocals)));
  }

  Expression value() {
    if (loaded_ == 0 || chance(tiny() ? 40 : 60)) return constant(chance(8) ? 0 : chance(65) ? 1 : 2);
    Expression source = loadedLocal();
    switch (below(tiny() ? 7 : 8)) {
      case 0: return binary(Operator::Add, binary(Operator::Xor, source, source), constant(1));
      case 1: return binary(Operator::Or, source, constant(1));
      case 2: return condition();
      case 3: return binary(oneOf({Operator::Or, Operator::Xor}), source, local(0));
      case 7: return binary(Operator::Add, source, constant(1));
      default: return source;
    }
  }

  Expression condition() {
    const Operator op = oneOf({Operator::Equal, Operator::Equal, Operator::NotEqual, Operator::Less});
    const Expression left = loadedLocal();
    return binary(op, left, loaded_ > 1 && chance(20) ? local(0) : constant(oneOf({0, 1, 1, 2})));
  }

  Family family_;
  std::mt19937 random_;
  Program program_;
  bool fences_ = false, monitors_ = false, loops_ = false, objects_ = false;
  bool arrays_ = false, joins_ = false, failures_ = false, branches_ = false;
  bool storesFirst_ = false;  ///< The shape that store buffers show in.
  int threadCount_ = 0, fieldCount_ = 0;
  // About the thread in the making.
  int thread_ = 0, budget_ = 0, loaded_ = 0, accesses_ = 0;
  bool hasBox_ = false;
};

/// Every block that is `block` with one statement removed or replaced by a part of itself.
std::vector<Block> smaller(const Block& block) {
  std::vector<Block> results;
  for (std::size_t i = 0; i < block.size(); ++i) {
    const auto replaceBy = [&](const Block& replacement) {
      Block& result = results.emplace_back(block);
      result.insert(result.erase(result.begin() + i), replacement.begin(), replacement.end());
    };
    replaceBy({});
    for (const auto part : {&Statement::body, &Statement::rest}) {
      if (!(block[i].*part).empty()) replaceBy(block[i].*part);
      for (Block& inner : smaller(block[i].*part)) results.emplace_back(block)[i].*part = std::move(inner);
    }
  }
  return results;
}

}  // namespace

Program generate(Family family, std::uint32_t seed) { return Generator(family, seed).run(); }

Program minimise(Program program, const std::function<bool(const Program&)>& fails) {
  const auto keep = [&](const Program& candidate) {
    if (!fails(candidate)) return false;
    program = candidate;
    return true;
  };
  const auto step = [&] {
    for (std::size_t t = 0; t < program.threads.size(); ++t) {
      for (Block& block : smaller(program.threads[t])) {
        Program candidate = program;
        candidate.threads[t] = std::move(block);
        if (keep(candidate)) return true;
      }
    }
    Program fewer = program;
    fewer.threads.pop_back();
    const auto joinsIt = [&](const Statement& s) {
      return s.kind == Kind::Join && s.target == static_cast<int>(fewer.threads.size());
    };
    return !fewer.threads.empty() && !anyStatement(fewer, joinsIt) && keep(fewer);
  };
  while (step()) {
  }
  return program;
}

}  // namespace oracle
