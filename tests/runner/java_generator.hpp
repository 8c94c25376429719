#pragma once

#include <string>

namespace jmm::runner {

/// What the generated classes need before them.
constexpr std::string_view kGeneratedImports =
    "import java.util.*;\nimport java.util.concurrent.atomic.*;\nimport java.util.function.*;\n";

/// A class with this name whose `main` runs a few random statements and prints its state. It has one
/// behaviour, throws nothing out of `main`, and depends on the seed alone, on every platform.
std::string generateJava(const std::string& name, unsigned seed);

}  // namespace jmm::runner
