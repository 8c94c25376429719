#pragma once

// The conversions of JLS chapter 5.

#include "frontend/java/semantics/typing/typer_part.hpp"

namespace jmm::frontend {

/// The phases of JLS 15.12.2. The last also takes what only erasure or an unmodelled class makes doubtful.
enum class Phase : std::uint8_t { Strict, Boxing, Variadic, Unchecked };

class Conversions : TyperPart {
 public:
  explicit Conversions(const TyperPart& common) : TyperPart(common) {}

  /// Whether a method that takes `to` can be given `from` in this phase.
  bool converts(const JavaType& from, const JavaType& to, Phase phase);
  /// Changes the representation where it differs, with no check.
  const Node* convert(const Node* node, const JavaType& to);
  /// As an assignment converts.
  const Node* coerce(const Node* node, const JavaType& to);
  const Node* cast(const Node* node, const JavaType& to, const Span& span);
  /// The type of a conditional or a switch with these results (JLS 15.25, 15.28.1). `expected` may be null.
  JavaType unify(const Nodes& arms, const JavaType* expected);

 private:
};

}  // namespace jmm::frontend
