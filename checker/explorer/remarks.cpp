#include "checker/explorer/remarks.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

#include "core/result/errors.hpp"

namespace jmm::explorer {
namespace {

using namespace vm;
using vm::Code;
using vm::Instruction;
using vm::Op;
using vm::Thread;

/// The frames from where it happened out to the user's.
std::string describeCalls(const Thread& thread, Places& places) {
  constexpr std::size_t kMost = 12;
  std::vector<std::string> stack = places.describeStack(thread);
  if (stack.size() > kMost) stack.erase(stack.begin() + kMost / 2, stack.end() - kMost / 2);
  return stack.size() < 2 ? "" : fmt::format("\n  in {}", fmt::join(stack, "\n  in "));
}

}  // namespace

void locatingErrors(Runtime& vm, Places& places, const std::function<void()>& work) {
  try {
    work();
  } catch (const Unsupported& error) {
    const Thread& thread = *vm.turn.thread;
    throw NotSupported(places.spanOf(vm.siteOf(thread)), error.what, describeCalls(thread, places));
  } catch (const Unlinkable& error) {
    throw InputError(places.spanOf(error.site.method != nullptr ? error.site : vm.siteOf(*vm.turn.thread)),
                     error.why);
  }
}

std::vector<Race> describePairs(const Races::Pairs& pairs, Places& places) {
  std::vector<Race> races;
  for (const auto& [where, variable] : pairs) {
    const auto& [first, second] = where.first;
    races.push_back({variable, places.spanOf(first), places.spanOf(second)});
  }
  const auto key = [](const Race& race) {
    return std::tie(race.variable, race.first.file->path, race.first.line, race.second.file->path,
                    race.second.line);
  };
  std::ranges::sort(races, {}, key);
  races.erase(
      std::unique(races.begin(), races.end(), [&](const Race& a, const Race& b) { return key(a) == key(b); }),
      races.end());
  return races;
}

std::vector<std::string> describeGuesses(Places& places, const Guesses& guesses) {
  const auto lineOf = [&](Site site) { return describeLine(places.spanOf(site), places.home()); };
  std::vector<std::string> gaps;
  if (guesses.steered) {
    gaps.push_back(fmt::format(
        "the clock or a wide random draw decides what happens at {}, and only some of its values were tried",
        lineOf(*guesses.steered)));
  }
  if (guesses.overflow) {
    gaps.push_back(fmt::format("the stack overflows at {}, and only one depth for that was tried",
                               lineOf(*guesses.overflow)));
  }
  return gaps;
}

std::vector<std::string> listAssumptions(const Runtime& vm, bool trustsRace) {
  std::vector<std::string> all{
      fmt::format("The library is that of JDK {}.", vm.classes.path().jdk().version())};
  const auto relies = [&](Reliance what) { return vm.reliances.contains(what); };
  const auto addIf = [&](bool applies, std::string sentence) {
    if (applies) all.push_back(std::move(sentence));
  };
  addIf(relies(Reliance::Processors), fmt::format("There are {} processors.", vm.settings.processors));
  addIf(
      vm.habits.has(Habit::WaitsLong),
      fmt::format("A time-out of more than {:g} s passes only if sleeping, blocking or spinning uses it up.",
                  vm.settings.stallSeconds));
  addIf(relies(Reliance::Hashes), "Identity hashes, and the seeds inside libraries, have fixed values.");
  addIf(relies(Reliance::Clock) || relies(Reliance::Draws),
        "A time or a wide random number that is printed stands for any other.");
  addIf(relies(Reliance::VirtualThreads), "Each virtual thread has a platform thread of its own.");
  addIf(relies(Reliance::WeakReferences), "No garbage is collected, so no weak reference is cleared.");
  addIf(relies(Reliance::Host), "A library that probes the host finds nothing there.");
  addIf(relies(Reliance::Pools) && !vm.habits.has(Habit::InspectsPools),
        "A pool's worker goes from one task to the next in one step.");
  addIf(relies(Reliance::ReadWriteLocks) && !vm.habits.has(Habit::InspectsLocks),
        "A thread takes a read-write lock, or joins its queue, in one step.");
  addIf(trustsRace, "The JDK's thread-safe classes read the latest value of their own racy fields.");
  return all;
}

std::vector<Span> findUnreachedAssertions(Runtime& vm, Places& places, const subject::Subject& subject) {
  std::vector<Span> unreached;
  // The other tests of a class have assertions of their own.
  if (subject.kind != subject::Kind::Main && subject.kind != subject::Kind::Threads) return unreached;
  std::set<int> missed;
  std::set<int> reached;
  for (std::size_t id = 0; id < vm.classes.size(); ++id) {
    Class& type = vm.classes.at(id);
    if (type.origin != Origin::User || !type.file || type.findField("$assertionsDisabled") == nullptr)
      continue;
    for (Method& method : type.methods) {
      if (method.is(classfile::kAbstract) || method.is(classfile::kNative) ||
          places.spanOf({&method, 1}).file != places.home())
        continue;
      const Code& code = vm.linker.codeOf(method);
      for (const Instruction& one : code.instructions) {
        if (one.op != Op::GetStatic || type.file->reference(one.operand).name != "$assertionsDisabled")
          continue;
        (one.linked ? reached : missed).insert(code.lineAt(code.indexOf(&one)));
      }
    }
  }
  for (const int line : missed) {
    if (!reached.contains(line)) unreached.push_back(subject::spanOfLine(places.home(), line));
  }
  return unreached;
}

}  // namespace jmm::explorer
