#pragma once

// What is known about each kind of code and each built-in model. A new one gets a row here, a .cat file
// under models/, and for a machine a column in core/program/mapping.cpp.

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace jmm {

/// Whose instructions a program holds.
enum class Target : std::uint8_t { Java, X86, Arm, RiscV, Power };

struct TargetFacts {
  Target target;
  std::string_view name;   ///< As --target takes it.
  std::string_view title;  ///< As a heading shows it.
  std::string_view model;  ///< The built-in model that judges this code.
  bool hasHarness;         ///< --emit cpp and --run native know it.
  bool multiCopyAtomic;    ///< A write that one other thread sees, all can see.
};

/// In the order of Target.
inline constexpr std::array<TargetFacts, 5> kTargets{{
    {Target::Java, "java", "Java", "jmm", false, false},
    {Target::X86, "x86", "x86-64", "tso", true, true},
    {Target::Arm, "arm", "AArch64", "arm", true, true},
    {Target::RiscV, "riscv", "RISC-V", "riscv", false, true},
    {Target::Power, "power", "POWER", "power", false, false},
}};

/// What a model is known to give every access, beyond what Java does. It lets the explorer search less.
enum class Guarantee : std::uint8_t {
  None,
  Coherent,  ///< Each is at least opaque, and a long is one access.
  Causal,    ///< Each load acquires and each store releases.
};

struct ModelFacts {
  std::string_view name;     ///< As --model takes it. Its file is models/NAME.cat.
  Target target;             ///< The code that it judges a Java test by.
  std::string_view meaning;  ///< It follows a verdict: "holds on x86 hardware".
  bool isDefault;            ///< For a Java test.
  /// jmm allows all that it does, so a race-free program has only the outcomes of sc. Where this is false,
  /// HotSpot's mapping lets the machine reorder some volatile accesses.
  bool withinJava;
  Guarantee guarantee = Guarantee::None;
};

inline constexpr std::string_view kSequentialModel = "sc";
inline constexpr std::string_view kJavaModel = "jmm";

/// The stronger ones first. Each allows all that the first does.
inline constexpr std::array<ModelFacts, 6> kModels{{
    {kSequentialModel, Target::Java, "if threads only interleave", true, true},
    {"tso", Target::X86, "on x86 hardware", true, true, Guarantee::Causal},
    {"arm", Target::Arm, "on Arm hardware", true, true, Guarantee::Coherent},
    {"riscv", Target::RiscV, "on RISC-V hardware", false, false},
    {"power", Target::Power, "on POWER hardware", false, false},
    {kJavaModel, Target::Java, "by the rules of Java itself", true, true},
}};

constexpr const TargetFacts& factsOf(Target target) { return kTargets.at(static_cast<std::size_t>(target)); }
constexpr std::string_view nameOf(Target target) { return factsOf(target).name; }

std::optional<Target> findTarget(std::string_view name);
/// Null for a user's model.
const ModelFacts* findModel(std::string_view name);
/// Lower is stronger. Users' models come last.
std::size_t weaknessOf(std::string_view model);

std::vector<std::string> targetNames();
std::vector<std::string> modelNames();
/// The models that judge a test in this code unless the user names others.
std::vector<std::string> defaultModels(Target target);

}  // namespace jmm
