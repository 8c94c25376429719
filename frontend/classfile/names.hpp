#pragma once

// Descriptors, and the spellings of names and strings in class files.

#include <string>
#include <string_view>
#include <vector>

namespace jmm::classfile {

bool isFieldDescriptor(std::string_view text);
bool isMethodDescriptor(std::string_view text);

// These take valid descriptors.
std::vector<std::string_view> parametersOf(std::string_view method);
std::string_view resultOf(std::string_view method);
/// "Ljava/lang/String;" gives "java/lang/String", and an array's descriptor is its own name.
std::string_view classOf(std::string_view field);
/// As in source, with its package: "int[]", "java.util.Map$Entry".
std::string typeName(std::string_view field);

/// "java/util/Map$Entry" from "java.util.Map$Entry", and back.
std::string internalName(std::string_view binary);
std::string binaryName(std::string_view internal);
/// "Map.Entry" from "java/util/Map$Entry".
std::string shortName(std::string_view internal);
/// "java/util"; empty for the unnamed package.
std::string_view packageOf(std::string_view internal);

/// Reads modified and standard UTF-8 alike. A malformed byte becomes U+FFFD.
std::u16string toUtf16(std::string_view text);
/// Standard UTF-8. A lone surrogate becomes '?', as when Java prints it.
std::string toUtf8(std::u16string_view text);

}  // namespace jmm::classfile
