// JUnit's XML report, as Ant and Maven write it. A violation is a failure. A test that was cut or refused
// is an error, since a skipped one would look like a pass.

#include <fmt/format.h>

#include <algorithm>

#include "report/digest.hpp"
#include "report/xml.hpp"

namespace jmm::report {
namespace {

struct Totals {
  std::size_t tests = 0;
  std::size_t failures = 0;
  std::size_t errors = 0;
  double seconds = 0;

  void write(pugi::xml_node element) const {
    setAttribute(element, "tests", std::to_string(tests));
    setAttribute(element, "failures", std::to_string(failures));
    setAttribute(element, "errors", std::to_string(errors));
    setAttribute(element, "time", fmt::format("{:.3f}", seconds));
  }
};

/// Readers take the dots of a class name for packages, so the file loses its extension.
std::string classNameOf(const Digest& digest) {
  const std::size_t dot = digest.file.rfind('.');
  const bool hasExtension = dot != std::string::npos && digest.file.find('/', dot) == std::string::npos;
  return hasExtension && digest.file != digest.test ? digest.file.substr(0, dot) : digest.file;
}

void addCase(pugi::xml_node suite, const Digest& digest, std::initializer_list<Totals*> sums) {
  pugi::xml_node test = suite.append_child("testcase");
  setAttribute(test, "name", digest.test);
  setAttribute(test, "classname", classNameOf(digest));
  setAttribute(test, "time", fmt::format("{:.3f}", digest.seconds));
  const auto cause = std::ranges::find_if(digest.alerts, &Alert::fails);
  const bool passes = cause == digest.alerts.end();
  const bool undecided =
      !passes && (cause->problem == Problem::Incomplete || cause->problem == Problem::NotChecked);
  setAttribute(test, "file", passes ? digest.file : cause->place.file);
  if (!passes && cause->place.line > 0) setAttribute(test, "line", std::to_string(cause->place.line));
  pugi::xml_node body = addElement(test,
                                   passes      ? "system-out"
                                   : undecided ? "error"
                                               : "failure",
                                   digest.text);
  if (!passes) {
    setAttribute(body, "message", cause->message);
    setAttribute(body, "type", nameOf(cause->problem));
  }
  for (Totals* totals : sums) {
    ++totals->tests;
    totals->seconds += digest.seconds;
    if (!passes) ++(undecided ? totals->errors : totals->failures);
  }
}

}  // namespace

std::string asJunit(const std::vector<Digest>& digests) {
  pugi::xml_document document;
  pugi::xml_node declaration = document.append_child(pugi::node_declaration);
  setAttribute(declaration, "version", "1.0");
  setAttribute(declaration, "encoding", "UTF-8");
  pugi::xml_node suites = document.append_child("testsuites");
  setAttribute(suites, "name", "jmmcheck");
  Totals all;
  for (auto digest = digests.begin(); digest != digests.end();) {
    const std::string& file = digest->file;
    pugi::xml_node suite = suites.append_child("testsuite");
    setAttribute(suite, "name", file);
    Totals own;
    for (; digest != digests.end() && digest->file == file; ++digest) addCase(suite, *digest, {&own, &all});
    own.write(suite);
    setAttribute(suite, "skipped", "0");
  }
  all.write(suites);
  return serialise(document, pugi::format_default);
}

}  // namespace jmm::report
