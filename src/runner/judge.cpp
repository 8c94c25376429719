#include <fmt/format.h>

#include <map>

#include "runner/histogram.hpp"

namespace jmm::runner {
namespace {

/// The label with its objects' ids numbered in order of appearance. An id tells only which objects are
/// the same: it depends on the round that made the object, and on a JVM it is a hash.
std::string withoutIds(const std::string& text) {
  std::map<std::string, std::size_t> numbers;
  std::string result;
  for (std::size_t place = 0; place < text.size();) {
    result += text[place];
    if (text[place++] != '@') continue;
    const std::size_t end = std::min(text.find_first_not_of("0123456789abcdef", place), text.size());
    if (end == place) continue;
    result +=
        fmt::format("#{};", numbers.emplace(text.substr(place, end - place), numbers.size()).first->second);
    place = end;
  }
  return result;
}

}  // namespace

Run judge(Run run, const ModelResult& model) {
  std::map<std::string, const Outcome*> exact;
  std::map<std::string, const Outcome*> alike;
  for (const Outcome& outcome : model.outcomes) {
    exact.emplace(outcome.text, &outcome);
    if (outcome.text.find('@') != std::string::npos) alike.emplace(withoutIds(outcome.text), &outcome);
  }
  run.model = model.model;
  for (Count& count : run.histogram) {
    const Outcome* match = nullptr;
    if (const auto same = exact.find(count.outcome.text); same != exact.end()) {
      match = same->second;
    } else if (const auto renamed = alike.find(withoutIds(count.outcome.text)); renamed != alike.end()) {
      match = renamed->second;
    }
    if (match != nullptr) count.outcome = *match;
    count.standing = match != nullptr   ? Standing::Allowed
                     : model.complete() ? Standing::Forbidden
                                        : Standing::NotCovered;
  }
  sortAndMerge(run.histogram);
  return run;
}

}  // namespace jmm::runner
