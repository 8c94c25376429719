// A Comparison as text, as a line of JSON and as a page.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "report/comparison.hpp"
#include "report/json_writer.hpp"
#include "report/layout.hpp"
#include "report/xml.hpp"

namespace jmm::report {
namespace {

using Names = std::vector<std::string>;

std::string describeEntries(std::size_t count) {
  return fmt::format("{} {}", grouped(count), count == 1 ? "entry" : "entries");
}

std::string describeCoverage(const Comparison& comparison) {
  return fmt::format("{} has {}: {} judged, {} not judged, {} with no test.", comparison.log,
                     describeEntries(comparison.entries), grouped(comparison.judged.size()),
                     grouped(comparison.unjudged.size()), grouped(comparison.withoutTest.size()));
}

std::string describeTotals(const ModelTotals& totals) {
  return fmt::format("{}: refuted by {}; {} of its {} never seen{}.", totals.model,
                     totals.refuting.empty() ? "no test" : counted(totals.refuting.size(), "test"),
                     grouped(totals.unseen), counted(totals.allowed, "outcome"),
                     totals.incomplete == 0
                         ? ""
                         : fmt::format("; {} searched incompletely", counted(totals.incomplete, "test")));
}

Names namesWithoutTest(const Comparison& comparison) {
  Names names;
  for (const EntryName& entry : comparison.withoutTest) names.push_back(entry.name);
  return names;
}

Names namesWithoutEntry(const Comparison& comparison) {
  Names names;
  for (const ComparedTest& test : comparison.withoutEntry) names.push_back(test.test);
  return names;
}

/// Each judged entry, and how it agrees with the model.
template <class Visit>
void forEachAgreement(const Comparison& comparison, const std::string& model, const Visit& visit) {
  for (const Judged& judged : comparison.judged) {
    if (const Agreement* one = agreementOf(judged.match, model)) visit(judged, *one);
  }
}

std::string drawNames(std::string_view indent, std::string_view title, Names names, bool everything) {
  constexpr std::size_t kMostNames = 10;
  if (names.empty()) return "";
  const std::size_t total = names.size();
  if (!everything && total > kMostNames) {
    names.resize(kMostNames);
    names.push_back(fmt::format("and {} more (--all lists them)", grouped(total - kMostNames)));
  }
  return fmt::format("{}{} ({}):\n{}", indent, title, grouped(total),
                     paragraph(std::string(indent) + "  ", fmt::to_string(fmt::join(names, ", "))));
}

std::string drawModel(const Comparison& comparison, const ModelTotals& totals, bool everything) {
  std::string text = paragraph("", describeTotals(totals));
  for (const std::size_t place : totals.refuting) {
    const Judged& judged = comparison.judged[place];
    const Names& forbidden = agreementOf(judged.match, totals.model)->forbidden;
    const std::size_t shown = everything ? forbidden.size() : 1;
    text += fmt::format("  {} ({}) saw {}\n", printable(judged.entry.name), printable(judged.file),
                        counted(forbidden.size(), "forbidden state"));
    for (std::size_t i = 0; i < shown; ++i) text += paragraph("    ", forbidden[i]);
  }
  Names unseen;
  std::string outcomes;
  forEachAgreement(comparison, totals.model, [&](const Judged& judged, const Agreement& one) {
    if (one.conditionUnseen) unseen.push_back(judged.entry.name);
    if (!everything) return;
    for (const std::string& outcome : one.unseen)
      outcomes += paragraph("    ", judged.entry.name + ": " + outcome);
  });
  text += drawNames("  ", "Tests whose condition is allowed and was never seen", unseen, everything);
  return outcomes.empty() ? text : text + "  Allowed and never seen:\n" + outcomes;
}

void writeEntry(JsonWriter& json, const Judged& judged) {
  json.open('{').key("test").text(judged.entry.name).key("file").text(judged.file);
  json.key("line").number(judged.entry.line);
}

constexpr const char* kStyle =
    "body { font: 14px system-ui, sans-serif; margin: 2em } table { border-collapse: collapse } "
    "th, td { border: 1px solid #d0d7de; padding: 3px 8px; text-align: left; vertical-align: top } "
    "code { display: block } .refutes { background: #ffebe9; color: #cf222e } .unseen { background: #fff8c5 "
    "}";

void addCell(pugi::xml_node row, const Agreement* one) {
  pugi::xml_node cell = row.append_child("td");
  if (one == nullptr) return;
  if (!one->forbidden.empty() || one->conditionUnseen)
    setAttribute(cell, "class", one->forbidden.empty() ? "unseen" : "refutes");
  if (!one->forbidden.empty()) addElement(cell, "b", "Seen, but forbidden:");
  for (const std::string& state : one->forbidden) addElement(cell, "code", state);
  const std::string seen = fmt::format("{} of {}{} seen", grouped(one->allowed - one->unseen.size()),
                                       grouped(one->allowed), one->complete ? "" : " or more");
  if (one->unseen.empty()) {
    addElement(cell, "div", seen);
    return;
  }
  pugi::xml_node details = cell.append_child("details");
  addElement(details, "summary", seen + "; never seen:");
  for (const std::string& state : one->unseen) addElement(details, "code", state);
}

void addTable(pugi::xml_node body, const Comparison& comparison) {
  pugi::xml_node table = body.append_child("table");
  pugi::xml_node heading = table.append_child("tr");
  for (const char* title : {"test", "iterations"}) addElement(heading, "th", title);
  for (const ModelTotals& totals : comparison.models) addElement(heading, "th", totals.model);
  addElement(heading, "th", "remark");
  std::vector<const Judged*> rows;
  for (const Judged& judged : comparison.judged) rows.push_back(&judged);
  std::stable_partition(rows.begin(), rows.end(), [](const Judged* judged) {
    return std::ranges::any_of(judged->match.models,
                               [](const Agreement& one) { return !one.forbidden.empty(); });
  });
  for (const Judged* judged : rows) {
    pugi::xml_node row = table.append_child("tr");
    setAttribute(addElement(row, "td", judged->entry.name), "title", judged->file);
    addElement(row, "td", grouped(judged->match.iterations));
    for (const ModelTotals& totals : comparison.models)
      addCell(row, agreementOf(judged->match, totals.model));
    addElement(row, "td", judged->caveat);
  }
}

void addNames(pugi::xml_node body, std::string_view title, const Names& names) {
  if (names.empty()) return;
  pugi::xml_node details = body.append_child("details");
  addElement(details, "summary", fmt::format("{} ({})", title, grouped(names.size())));
  for (const std::string& name : names) addElement(details, "code", name);
}

std::string describeUnjudged(const Judged& judged) {
  return fmt::format("{} (line {} of the log, against {}): {}", judged.entry.name, judged.entry.line,
                     judged.file, judged.match.misfit);
}

}  // namespace

std::string asText(const Comparison& comparison, bool everything) {
  std::string text = paragraph("", describeCoverage(comparison));
  for (const ModelTotals& totals : comparison.models) text += drawModel(comparison, totals, everything);
  for (const Judged& judged : comparison.judged) {
    if (!judged.caveat.empty()) text += paragraph("Note: ", judged.entry.name + ": " + judged.caveat + '.');
  }
  for (const Judged& judged : comparison.unjudged)
    text += paragraph("Not judged: ", describeUnjudged(judged));
  return text + drawNames("", "Entries with no test", namesWithoutTest(comparison), everything) +
         drawNames("", "Tests with no entry", namesWithoutEntry(comparison), everything);
}

std::string asJson(const Comparison& comparison) {
  JsonWriter json;
  json.open('{').key("schema").number(kSchema).key("comparison").open('{').key("log").text(comparison.log);
  json.key("entries").number(comparison.entries).key("judged").number(comparison.judged.size());
  json.key("models").open('{');
  for (const ModelTotals& totals : comparison.models) {
    json.key(totals.model).open('{').key("allowed").number(totals.allowed);
    json.key("incomplete").number(totals.incomplete).key("refuted_by").open('[');
    forEachAgreement(comparison, totals.model, [&](const Judged& judged, const Agreement& one) {
      if (one.forbidden.empty()) return;
      writeEntry(json, judged);
      if (!judged.caveat.empty()) json.key("caveat").text(judged.caveat);
      json.key("outcomes").texts(one.forbidden).close('}');
    });
    json.close(']').key("never_seen").open('[');
    forEachAgreement(comparison, totals.model, [&](const Judged& judged, const Agreement& one) {
      if (one.unseen.empty()) return;
      writeEntry(json, judged);
      json.key("condition").boolean(one.conditionUnseen).key("outcomes").texts(one.unseen).close('}');
    });
    json.close(']').close('}');
  }
  json.close('}').key("not_judged").array(comparison.unjudged, [&](const Judged& judged) {
    writeEntry(json, judged);
    json.key("reason").text(judged.match.misfit).close('}');
  });
  json.key("entries_without_test").texts(namesWithoutTest(comparison));
  json.key("tests_without_entry").array(comparison.withoutEntry, [&](const ComparedTest& test) {
    json.open('{').key("test").text(test.test).key("file").text(test.file).close('}');
  });
  return json.close('}').close('}').take() + '\n';
}

std::string asHtml(const Comparison& comparison) {
  pugi::xml_document page;
  page.append_child(pugi::node_doctype).set_value("html");
  pugi::xml_node html = page.append_child("html");
  setAttribute(html, "lang", "en");
  pugi::xml_node head = html.append_child("head");
  setAttribute(head.append_child("meta"), "charset", "utf-8");
  addElement(head, "title", comparison.log + " - jmmcheck");
  addElement(head, "style", kStyle);
  pugi::xml_node body = html.append_child("body");
  addElement(body, "p", describeCoverage(comparison));
  for (const ModelTotals& totals : comparison.models) addElement(body, "p", describeTotals(totals));
  Names unjudged;
  for (const Judged& judged : comparison.unjudged) unjudged.push_back(describeUnjudged(judged));
  addNames(body, "Not judged", unjudged);
  addNames(body, "Entries with no test", namesWithoutTest(comparison));
  addNames(body, "Tests with no entry", namesWithoutEntry(comparison));
  addElement(
      body, "p",
      "Red: the run saw what the model forbids. Yellow: the model lets the condition be true, and the run "
      "never saw that.");
  addTable(body, comparison);
  return serialise(page, pugi::format_raw | pugi::format_no_declaration | pugi::format_no_empty_element_tags);
}

}  // namespace jmm::report
