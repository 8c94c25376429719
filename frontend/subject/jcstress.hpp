#pragma once

// A @JCStressTest, read as jcstress's annotation processor reads it. Annotations count by their simple
// names, and no jcstress jar is needed.

#include <map>
#include <optional>
#include <string>

#include "frontend/subject/outline.hpp"

namespace jmm::subject {

constexpr std::string_view kResultPackage = "org.openjdk.jcstress.infra.results";

/// Throws InputError for a test that is malformed.
Subject describeJcstress(Outlines& outlines, const ClassOutline& test);

/// The object that --why asks about, and its class. Nothing in Termination mode.
std::optional<std::pair<ObjectId, std::string>> resultOf(const Subject& subject);

/// The source of a result class such as II_Result, which is named for the types of its fields. Nothing for
/// any other word.
std::optional<std::string> resultClassSource(std::string_view name);

/// What javac needs in place of jcstress's annotations: sources, by the binary names of their classes.
std::map<std::string, std::string> annotationSources();

}  // namespace jmm::subject
