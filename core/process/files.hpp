#pragma once

// Text files of any length, read a line at a time, and files that are replaced whole or not at all.

#include <functional>
#include <string>
#include <string_view>

namespace jmm {

/// Shows `visit` each line, without white space at its ends, and its number from 1. A line ends in LF, CRLF
/// or CR, and a byte-order mark is dropped. Throws InputError for a file that is unreadable or not text.
void forEachLine(const std::string& path, const std::function<void(std::string_view, int)>& visit);

/// Throws InputError if the text cannot be written in full, and then leaves an existing file as it was.
void replaceFile(const std::string& path, std::string_view text);

}  // namespace jmm
