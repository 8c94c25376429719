#include "report/table.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/layout.hpp"
#include "report/rows.hpp"

namespace jmm::report {
namespace {

constexpr std::string_view kHeading = "outcome";
constexpr std::size_t kOrdinaryRows = 32;
constexpr std::size_t kNarrowestLabel = 40;

struct Mark {
  char sign;
  bool (*applies)(const Row&);
  std::string meaning;
};

class Table {
 public:
  Table(const Report& report, const Style& style) : report_(report), style_(style), rows_(rowsOf(report)) {
    shown_ = selectRows(rows_, style.everything ? rows_.size() : kOrdinaryRows);
    chooseMarks();
    if (!measure()) {
      findCommonOutput();
      measure();
    }
  }

  std::string draw() {
    if (rows_.empty()) return "  No outcome was found.\n";
    std::string heading = std::string(margin(), ' ') + padded(kHeading, labelWidth_);
    for (std::size_t i = 0; i < headings_.size(); ++i) heading += cell(i, headings_[i]);
    heading.erase(heading.find_last_not_of(' ') + 1);
    text_ = paint(heading, Ink::Bold, style_) + '\n';
    for (const Row* row : shown_) drawRow(*row);
    if (shown_.size() < rows_.size()) {
      text_ += fmt::format("{:{}}... and {} more, none of them a violation (--all lists them)\n", "",
                           margin(), grouped(rows_.size() - shown_.size()));
    }
    drawLegend();
    return std::move(text_);
  }

 private:
  [[nodiscard]] std::size_t margin() const { return marks_.empty() ? 2 : marks_.size() + 3; }
  [[nodiscard]] std::size_t modelCount() const { return report_.result.models.size(); }

  void chooseMarks() {
    const TestResult& result = report_.result;
    marks_ = {
        {'!', [](const Row& row) { return row.outcome->violates; },
         result.shrunk.empty() ? "a violation" : "goes wrong in the shrunk program"},
        {'*', [](const Row& row) { return row.weak; },
         fmt::format("needs reordering: no interleaving of the threads ({}) gives it", kSequentialModel)},
        {'>', [](const Row& row) { return row.satisfiesQuestion; },
         "satisfies " + result.question.value_or("the question")},
    };
    std::erase_if(marks_, [&](const Mark& mark) {
      return std::none_of(shown_.begin(), shown_.end(), [&](const Row* row) { return mark.applies(*row); });
    });
  }

  /// Output that is the same in every row only hides what differs, so the legend takes it.
  void findCommonOutput() {
    if (rows_.size() < 2) return;
    for (const auto& entry : rows_[0].outcome->output) {
      const auto hasIt = [&](const Row& row) {
        const auto& output = row.outcome->output;
        return std::find(output.begin(), output.end(), entry) != output.end();
      };
      if (!std::all_of(rows_.begin(), rows_.end(), hasIt)) continue;
      common_.push_back(fmt::format("{} prints \"{}\"", entry.first, fmt::join(entry.second, "\" \"")));
    }
  }

  [[nodiscard]] std::string labelOf(const Row& row) const {
    std::string label = "; " + row.outcome->text;
    for (const std::string& part : common_) {
      if (const auto at = label.find("; " + part); at != std::string::npos) label.erase(at, part.size() + 2);
    }
    return label.size() > 2  ? printable(label.substr(2))
           : common_.empty() ? "(nothing is observed)"
                             : "(nothing else)";
  }

  /// Returns whether every label fits on one line.
  bool measure() {
    headings_.clear();
    widths_.clear();
    labelWidth_ = kHeading.size();
    for (const ModelResult& model : report_.result.models) {
      headings_.push_back(printable(model.model));
      widths_.push_back(std::max<std::size_t>(3, widthOf(headings_.back())));
    }
    for (const Run& run : report_.runs) {
      headings_.push_back(run.backend + " run");
      widths_.push_back(std::max(headings_.back().size(), grouped(run.iterations).size()));
    }
    std::size_t used = margin();
    for (const std::size_t width : widths_) used += width + 2;
    const std::size_t room = std::max(kNarrowestLabel, kPageWidth - std::min(used, kPageWidth));
    for (const Row* row : shown_) labelWidth_ = std::max(labelWidth_, widthOf(labelOf(*row)));
    const bool fits = labelWidth_ <= room;
    labelWidth_ = std::min(labelWidth_, room);
    tableWidth_ = used + labelWidth_;
    return fits;
  }

  /// Answers stand at the left of their column and counts at the right.
  [[nodiscard]] std::string cell(std::size_t column, std::string_view text) const {
    return "  " + (column < modelCount() ? padded(text, widths_[column])
                                         : fmt::format("{:>{}}", text, widths_[column]));
  }

  void drawRow(const Row& row) {
    const bool bad = row.outcome->violates || row.refutes;
    const Ink ink = bad ? Ink::Red : row.weak ? Ink::Yellow : Ink::Plain;
    std::string signs = "  ";
    for (const Mark& mark : marks_) signs += mark.applies(row) ? mark.sign : ' ';
    const std::string label = labelOf(row);
    const std::vector<std::string_view> lines =
        wrap(label, labelWidth_ - (widthOf(label) > labelWidth_ ? 2 : 0));

    std::string line = paint(padded(signs, margin()) + padded(lines[0], labelWidth_), ink, style_);
    for (std::size_t i = 0; i < modelCount(); ++i) {
      const std::string_view answer = answerOf(report_, row, i);
      anyUnknown_ |= answer == "?";
      line += paint(cell(i, answer), row.allowed[i] ? ink : Ink::Faint, style_);
    }
    for (std::size_t i = 0; i < row.counts.size(); ++i) {
      line += cell(modelCount() + i, row.counts[i] != nullptr ? grouped(row.counts[i]->count) : "0");
    }
    const std::string remark = printable(remarkOf(report_, row));
    const bool remarkFits = tableWidth_ + 2 + widthOf(remark) <= kPageWidth;
    if (remarkFits && !remark.empty()) line += "  " + remark;
    line.erase(line.find_last_not_of(' ') + 1);
    text_.append(line) += '\n';

    const std::string indent(margin() + 2, ' ');
    for (std::size_t i = 1; i < lines.size(); ++i) text_ += indent + paint(lines[i], ink, style_) + '\n';
    if (!remarkFits && !remark.empty()) text_ += paragraph(indent + "- ", remark);
  }

  void drawLegend() {
    std::string legend;
    for (const std::string& part : common_) legend += paragraph("  In every outcome, ", part);
    for (const Mark& mark : marks_) legend += paragraph(fmt::format("  {} ", mark.sign), mark.meaning);
    if (anyUnknown_) legend += "  ? not found, but the search was incomplete\n";
    if (!legend.empty()) text_ += '\n' + legend;
  }

  const Report& report_;
  const Style& style_;
  std::vector<Row> rows_;
  std::vector<const Row*> shown_;
  std::vector<Mark> marks_;
  std::vector<std::string> common_;
  std::vector<std::string> headings_;  ///< The models, then the runs.
  std::vector<std::size_t> widths_;
  std::size_t labelWidth_ = 0;
  std::size_t tableWidth_ = 0;
  bool anyUnknown_ = false;
  std::string text_;
};

}  // namespace

std::string drawTable(const Report& report, const Style& style) { return Table(report, style).draw(); }

}  // namespace jmm::report
