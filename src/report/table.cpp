#include "report/table.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "report/layout.hpp"
#include "report/rows.hpp"

namespace jmm::report {
namespace {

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
    measure();
  }

  std::string draw() {
    if (rows_.empty()) return "  No outcome was found.\n";
    std::string heading = std::string(margin(), ' ') + padded("outcome", labelWidth_);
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
         "needs reordering: no interleaving of the threads (sc) gives it"},
        {'>', [](const Row& row) { return row.satisfiesQuestion; },
         "satisfies " + result.question.value_or("the question")},
    };
    std::erase_if(marks_, [&](const Mark& mark) {
      return std::none_of(shown_.begin(), shown_.end(), [&](const Row* row) { return mark.applies(*row); });
    });
  }

  void measure() {
    for (const ModelResult& model : report_.result.models) {
      headings_.push_back(printable(model.model));
      widths_.push_back(std::max<std::size_t>(3, widthOf(headings_.back())));
    }
    for (const runner::Run& run : report_.runs) {
      headings_.push_back(run.backend + " run");
      widths_.push_back(std::max(headings_.back().size(), grouped(run.iterations).size()));
    }
    std::size_t used = margin();
    for (const std::size_t width : widths_) used += width + 2;
    const std::size_t room = std::max(kNarrowestLabel, kPageWidth - std::min(used, kPageWidth));
    for (const Row* row : shown_) labelWidth_ = std::max(labelWidth_, widthOf(printable(row->outcome->text)));
    labelWidth_ = std::min(labelWidth_, room);
    tableWidth_ = used + labelWidth_;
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
    const std::string label =
        row.outcome->text.empty() ? "(nothing is observed)" : printable(row.outcome->text);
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
    for (const Mark& mark : marks_) legend += paragraph(fmt::format("  {} ", mark.sign), mark.meaning);
    if (anyUnknown_) legend += "  ? not found, but the search was incomplete\n";
    if (!legend.empty()) text_ += '\n' + legend;
  }

  const Report& report_;
  const Style& style_;
  std::vector<Row> rows_;
  std::vector<const Row*> shown_;
  std::vector<Mark> marks_;
  std::vector<std::string> headings_;  ///< The models, then the runs.
  std::vector<std::size_t> widths_;
  std::size_t labelWidth_ = std::string_view("outcome").size();
  std::size_t tableWidth_ = 0;
  bool anyUnknown_ = false;
  std::string text_;
};

}  // namespace

std::string drawTable(const Report& report, const Style& style) { return Table(report, style).draw(); }

}  // namespace jmm::report
