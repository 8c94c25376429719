#include "checker/explorer/classes/telling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "frontend/classfile/names.hpp"

namespace jmm::explorer::classes {
namespace {

bool gotObject(const Made& made) { return made.answer && made.answer->kind == Answer::Kind::Object; }

class Teller {
 public:
  Teller(const Task& task, const History& history) : task_(task), history_(history), all_(history.all()) {}

  [[nodiscard]] std::string describe() const {
    std::vector<std::string> threads;
    for (std::size_t actor = 1; actor < kActors; ++actor) {
      if (std::string text = describeCalls(history_.concurrent, actor); !text.empty())
        threads.push_back(text);
    }
    std::vector<std::string> parts;
    if (!history_.before.empty()) parts.push_back("before: " + describeCalls(history_.before, 0));
    if (!threads.empty()) parts.push_back(fmt::format("{}", fmt::join(threads, "  ||  ")));
    if (!history_.after.empty()) parts.push_back("after: " + describeCalls(history_.after, 0));
    return fmt::format("{}", fmt::join(parts, "  |  "));
  }

  Explanation explain(Orders& orders) {
    constexpr std::size_t kMostOrders = 12;
    std::size_t count = 0;
    for (const std::vector<Made>& sequence : history_.sequences()) {
      std::string sentence = tryOrder(orders, sequence);
      if (++count <= kMostOrders) found_.sentences.push_back(std::move(sentence));
    }
    if (count > kMostOrders)
      found_.sentences.push_back(fmt::format("The other {} orders fail too.", count - kMostOrders));
    return std::move(found_);
  }

 private:
  /// Objects are numbered where several calls got one.
  [[nodiscard]] std::string describeResult(const Made& made) const {
    if (!made.answer) return " never returns";
    if (made.answer->kind == Answer::Kind::Nothing) return "";
    if (made.answer->kind == Answer::Kind::Thrown) return " " + describeEnd(*made.answer);
    if (!gotObject(made) || std::ranges::count_if(all_, gotObject) == 1) return " = " + made.answer->text;
    const auto number = std::ranges::count_if(all_, [&](const Made& one) {
      return gotObject(one) && one.sameAs == one.slot && one.slot <= made.sameAs;
    });
    return fmt::format(" = {} (object {})", made.answer->text, number);
  }

  [[nodiscard]] std::string describeCalls(const std::vector<Made>& calls, std::size_t actor) const {
    std::vector<std::string> texts;
    for (const Made& made : calls) {
      if (made.actor == actor) texts.push_back(task_.plan.calls[made.call].text + describeResult(made));
    }
    return fmt::format("{}", fmt::join(texts, "; "));
  }

  [[nodiscard]] std::string nameOf(const Made& made) const {
    return fmt::format("{}'s {}", kActorNames.at(made.actor), task_.plan.calls[made.call].text);
  }

  std::string describeInstead(const Reference::Effect& effect, const Made& made) {
    found_.blamesException |= made.answer && made.answer->kind == Answer::Kind::Thrown;
    std::set<std::string> ways;
    for (const Reference::Return& way : effect.returns) {
      const bool differsInside = gotObject(made) && way.answer.kind == Answer::Kind::Object;
      found_.needsContents |= differsInside && way.answer != made.answer;
      ways.insert(way.answer != made.answer ? describeEnd(way.answer) : describeIdentity(made));
    }
    if (effect.mayBlock) ways.insert("never returns");
    return fmt::format("{} {}", nameOf(made), fmt::join(ways, " or "));
  }

  [[nodiscard]] std::string describeIdentity(const Made& made) const {
    const bool isShared = std::ranges::count_if(all_, [&](const Made& one) {
                            return gotObject(one) && one.sameAs == made.sameAs;
                          }) > 1;
    return isShared ? "returns another object" : "returns an object that an earlier call got";
  }

  /// Why the calls cannot have been made in this sequence.
  std::string findFault(Orders& orders, const std::vector<Made>& sequence) {
    Orders::Id left = orders.first();
    for (const Made& made : sequence) {
      const Orders::Id next = made.answer ? orders.after(left, made) : left;
      if (next == Orders::kNone || !orders.explainBlocked(left, {&made, 1}))
        return describeInstead(orders.effectOf(left, made), made);
      left = next;
    }
    for (auto later = sequence.begin(); later != sequence.end(); ++later) {
      for (auto earlier = later + 1; earlier != sequence.end(); ++earlier) {
        const auto place = std::ranges::count_if(
            all_, [&](const Made& one) { return one.actor == earlier->actor && one.slot < earlier->slot; });
        if (place >= later->ended.at(earlier->actor)) continue;
        found_.needsRealTime = true;
        return fmt::format("the results fit, but {} had ended before {} began", nameOf(*earlier),
                           nameOf(*later));
      }
    }
    return "not all of those calls block";
  }

  std::string tryOrder(Orders& orders, const std::vector<Made>& sequence) {
    std::vector<std::string> names;
    for (const Made& made : sequence) {
      if (made.actor != 0 && made.answer) names.push_back(nameOf(made));
    }
    const std::string fault = findFault(orders, sequence);
    if (names.empty()) return fmt::format("On its own, {}.", fault);
    return fmt::format("{} {}: {}.", names.size() == 1 ? "After" : "In the order", fmt::join(names, ", "),
                       fault);
  }

  const Task& task_;
  const History& history_;
  std::vector<Made> all_;
  Explanation found_;
};

}  // namespace

std::string describeEnd(const Answer& answer) {
  if (answer.kind == Answer::Kind::Nothing) return "returns";
  return answer.kind == Answer::Kind::Thrown ? "throws " + classfile::shortName(answer.text)
                                             : "returns " + answer.text;
}

std::string describeHistory(const Task& task, const History& history) {
  return Teller(task, history).describe();
}

Explanation explainHistory(const Task& task, Orders& orders, const History& history) {
  return Teller(task, history).explain(orders);
}

}  // namespace jmm::explorer::classes
