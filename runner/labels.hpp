#pragma once

// Labels that differ only in what Java leaves to the machine.

#include <string>
#include <string_view>

namespace jmm::runner {

/// Numbers the objects' ids in order of appearance. An id tells only which objects are the same: in the
/// checker it depends on the round that made the object, and on a JVM it is a hash.
std::string withoutIds(std::string_view text);

/// Drops the class name before each id, which a JVM spells in its own way for nested and hidden classes.
std::string withoutClassNames(std::string_view text);

/// Respells each decimal fraction by its value. Before version 19, the JDK prints some with a digit too many.
std::string withoutSpareDigits(std::string_view text);

}  // namespace jmm::runner
