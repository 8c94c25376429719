// SARIF 2.1.0, for code scanning and editors.

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "core/result/ids.hpp"
#include "report/digest.hpp"

namespace jmm::report {
namespace {

using Json = nlohmann::ordered_json;

/// In a message, braces would make a placeholder and `[...](...)` a link (sections 3.11.5 and 3.11.6).
Json messageOf(std::string_view text) {
  std::string literal;
  for (const char c : text) {
    if (c == '(' && literal.ends_with(']')) literal += ' ';
    if (c == '{' || c == '}') literal += c;
    literal += c;
  }
  return {{"text", literal}};
}

/// Relative to the working folder where the file is under it, which is how a repository's files are found.
std::string uriOf(const std::string& file) {
  namespace fs = std::filesystem;
  std::error_code ignored;
  const fs::path whole = fs::absolute(file, ignored).lexically_normal();
  const fs::path relative = whole.lexically_relative(fs::current_path(ignored));
  const bool inside = !relative.empty() && *relative.begin() != "..";
  std::string uri = inside ? "" : "file://";
  for (const char c : (inside ? relative : whole).generic_string()) {
    const auto byte = static_cast<unsigned char>(c);
    const bool plain = std::isalnum(byte) != 0 || std::string_view("/-._~").find(c) != std::string_view::npos;
    uri += plain ? std::string(1, c) : fmt::format("%{:02X}", byte);
  }
  return uri;
}

Json locationOf(const Place& place) {
  Json region{{"startLine", std::max(place.line, 1)}};
  if (place.column > 0) region["startColumn"] = place.column;
  Json location;
  location["physicalLocation"] = {{"artifactLocation", {{"uri", uriOf(place.file)}}}, {"region", region}};
  if (!place.remark.empty()) location["message"] = messageOf(place.remark);
  return location;
}

Json codeFlowOf(const std::vector<TracedStep>& trace) {
  Json flows = Json::array();
  for (std::size_t i = 0; i < trace.size(); ++i) {
    const std::string& thread = trace[i].thread;
    auto flow =
        std::find_if(flows.begin(), flows.end(), [&](const Json& one) { return one["id"] == thread; });
    if (flow == flows.end()) flow = flows.insert(flow, Json{{"id", thread}});
    (*flow)["locations"].push_back({{"executionOrder", i + 1}, {"location", locationOf(trace[i].place)}});
  }
  return {{"threadFlows", flows}};
}

Json resultOf(const Digest& digest, const Alert& alert) {
  Json result{{"ruleId", nameOf(alert.problem)},
              {"ruleIndex", index(alert.problem)},
              {"level", alert.fails ? "error" : "warning"},
              {"message", messageOf(alert.message)},
              {"locations", Json::array({locationOf(alert.place)})},
              {"properties", {{"test", digest.test}}}};
  for (const Place& place : alert.related) result["relatedLocations"].push_back(locationOf(place));
  if (!alert.trace.empty()) result["codeFlows"].push_back(codeFlowOf(alert.trace));
  return result;
}

}  // namespace

std::string asSarif(const std::vector<Digest>& digests, const std::string& version) {
  Json rules = Json::array();
  for (std::size_t i = 0; i <= index(Problem::NotChecked); ++i) {
    const auto problem = static_cast<Problem>(i);
    rules.push_back({{"id", nameOf(problem)}, {"shortDescription", messageOf(meaningOf(problem))}});
  }
  Json results = Json::array();
  bool allChecked = true;
  for (const Digest& digest : digests) {
    for (const Alert& alert : digest.alerts) {
      results.push_back(resultOf(digest, alert));
      allChecked &= alert.problem != Problem::NotChecked;
    }
  }
  Json run;
  run["tool"]["driver"] = {{"name", "jmmcheck"}, {"version", version}, {"rules", std::move(rules)}};
  run["invocations"].push_back({{"executionSuccessful", allChecked}});
  run["columnKind"] = "unicodeCodePoints";
  run["results"] = std::move(results);
  Json log{{"$schema",
            "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"},
           {"version", "2.1.0"}};
  log["runs"].push_back(std::move(run));
  return log.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace jmm::report
