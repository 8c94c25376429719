#pragma once

// Users' text in a pugixml document. XML 1.0 has no spelling for most control characters, nor for bytes
// that are not UTF-8, so those are replaced.

#include <pugixml.hpp>
#include <string>
#include <string_view>

namespace jmm::report {

/// Adds `<name>text</name>`, and gives it.
pugi::xml_node addElement(pugi::xml_node parent, const char* name, std::string_view text);
void setAttribute(pugi::xml_node element, const char* name, std::string_view text);
/// `format` is pugixml's flags.
std::string serialise(const pugi::xml_document& document, unsigned format);

}  // namespace jmm::report
