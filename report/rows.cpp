#include "report/rows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "core/result/grading.hpp"
#include "report/layout.hpp"

namespace jmm::report {
namespace {

const Outcome& outcomeOf(const Outcome& outcome) { return outcome; }
const Outcome& outcomeOf(const Count& count) { return count.outcome; }

/// Merges a sorted list into the sorted rows, and shows `mark` each item with its row.
template <class Item, class Mark>
void merge(std::vector<Row>& rows, const Row& blank, const std::vector<Item>& items, const Mark& mark) {
  std::vector<Row> merged;
  merged.reserve(std::max(rows.size(), items.size()));
  auto old = rows.begin();
  for (const Item& item : items) {
    const Outcome& outcome = outcomeOf(item);
    const auto isSame = [&] { return old != rows.end() && old->outcome->text == outcome.text; };
    while (old != rows.end() && !isSame() && precedes(*old->outcome, outcome))
      merged.push_back(std::move(*old++));
    Row& row = isSame() ? merged.emplace_back(std::move(*old++)) : merged.emplace_back(blank);
    if (row.outcome == nullptr || (outcome.violates && !row.outcome->violates)) row.outcome = &outcome;
    row.satisfiesQuestion |= outcome.satisfiesQuestion;
    mark(row, item);
  }
  std::move(old, rows.end(), std::back_inserter(merged));
  rows = std::move(merged);
}

/// Lower is more telling.
int interestOf(const Row& row) {
  if (row.outcome->violates || row.refutes) return 0;
  if (row.satisfiesQuestion || row.outcome->grade == Grade::Interesting) return 1;
  return row.weak ? 2 : 3;
}

}  // namespace

std::vector<Row> rowsOf(const Report& report) {
  const std::vector<ModelResult>& models = report.result.models;
  Row blank;
  blank.allowed.resize(models.size());
  blank.counts.resize(report.runs.size());
  std::vector<Row> rows;
  for (std::size_t i = 0; i < models.size(); ++i) {
    merge(rows, blank, models[i].outcomes, [&](Row& row, const Outcome&) { row.allowed[i] = true; });
  }
  for (std::size_t i = 0; i < models.size(); ++i) {
    if (models[i].model != kSequentialModel || !models[i].complete()) continue;
    for (Row& row : rows) row.weak = !row.allowed[i];
  }
  for (std::size_t i = 0; i < report.runs.size(); ++i) {
    merge(rows, blank, report.runs[i].histogram, [&](Row& row, const Count& count) {
      row.counts[i] = &count;
      row.refutes |= count.standing == Standing::Forbidden || !count.refutes.empty();
    });
  }
  return rows;
}

std::vector<const Row*> selectRows(const std::vector<Row>& rows, std::size_t others) {
  std::vector<const Row*> chosen;
  // Leaving out a few rows would cost more reading than it saves.
  std::size_t room = rows.size() / 2 <= others ? rows.size() : others;
  for (int interest = 0; interest <= 3; ++interest) {
    for (const Row& row : rows) {
      if (interestOf(row) != interest || (interest > 0 && room == 0)) continue;
      chosen.push_back(&row);
      if (interest > 0) --room;
    }
  }
  std::sort(chosen.begin(), chosen.end());
  return chosen;
}

std::string_view answerOf(const Report& report, const Row& row, std::size_t model) {
  return row.allowed[model] ? "yes" : report.result.models[model].complete() ? "no" : "?";
}

std::string remarkOf(const Report& report, const Row& row) {
  std::vector<std::string> parts;
  for (std::size_t i = 0; i < row.counts.size(); ++i) {
    if (row.counts[i] == nullptr) continue;
    const std::string& model = report.runs[i].model;
    if (const auto& refuted = row.counts[i]->refutes; !refuted.empty()) {
      parts.push_back(
          fmt::format("SEEN, BUT {} FORBID{} IT", listed(refuted), refuted.size() == 1 ? "S" : ""));
    } else if (row.counts[i]->standing == Standing::Forbidden) {
      parts.push_back(fmt::format("SEEN, BUT {} FORBIDS IT", model));
    } else if (row.counts[i]->standing == Standing::NotCovered && row.counts[i]->uncertain) {
      parts.emplace_back("seen, not judged");
    } else if (row.counts[i]->standing == Standing::NotCovered) {
      parts.push_back(fmt::format("seen, not covered by the incomplete {} search", model));
    }
  }
  const Outcome& outcome = *row.outcome;
  if (outcome.grade) {
    parts.push_back(
        fmt::format("{}{}{}", nameOf(*outcome.grade), outcome.remark.empty() ? "" : ": ", outcome.remark));
  } else if (!outcome.remark.empty()) {
    parts.push_back(outcome.remark);
  }
  if (!report.result.shrunk.empty() && outcome.violates &&
      outcome.remark.find("the cut") == std::string::npos) {
    parts.emplace_back("possibly caused by the cut");
  }
  return fmt::to_string(fmt::join(parts, "; "));
}

bool modelsDiffer(const TestResult& result) {
  for (const ModelResult& strict : result.models) {
    for (const ModelResult& other : result.models) {
      if (&strict != &other && strict.complete() &&
          !std::includes(strict.outcomes.begin(), strict.outcomes.end(), other.outcomes.begin(),
                         other.outcomes.end(), precedes)) {
        return true;
      }
    }
  }
  return false;
}

}  // namespace jmm::report
