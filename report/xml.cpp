#include "report/xml.hpp"

#include <algorithm>
#include <sstream>

#include "report/layout.hpp"

namespace jmm::report {
namespace {

std::string legal(std::string_view text) {
  std::string result;
  for (std::size_t start = 0; start <= text.size();) {
    const std::size_t end = std::min(text.find_first_of("\n\t", start), text.size());
    result.append(printable(text.substr(start, end - start))).append(text.substr(end, 1));
    start = end + 1;
  }
  for (const std::string_view banned : {"\uFFFE", "\uFFFF"}) {
    for (auto at = result.find(banned); at != std::string::npos; at = result.find(banned, at))
      result.replace(at, banned.size(), "\uFFFD");
  }
  return result;
}

}  // namespace

pugi::xml_node addElement(pugi::xml_node parent, const char* name, std::string_view text) {
  pugi::xml_node element = parent.append_child(name);
  element.text().set(legal(text).c_str());
  return element;
}

void setAttribute(pugi::xml_node element, const char* name, std::string_view text) {
  element.append_attribute(name).set_value(legal(text).c_str());
}

std::string serialise(const pugi::xml_document& document, unsigned format) {
  std::ostringstream text;
  document.save(text, "  ", format, pugi::encoding_utf8);
  return text.str();
}

}  // namespace jmm::report
