#include "checker/solver/cat/prelude.hpp"

#include <algorithm>
#include <cctype>

#include "core/program/mnemonic.hpp"

namespace jmm::checker {
namespace {

/// "dmb ishld" is DMB.ISHLD, and "fence r,rw" is Fence.r.rw.
std::string setName(FenceKind kind) {
  std::string name(nameOf(kind));
  const bool riscv = name.starts_with("fence");
  for (char& c : name) {
    if (c == ' ' || c == ',') c = '.';
    if (!riscv || &c == name.data()) c = static_cast<char>(std::toupper(static_cast<unsigned char>(c)));
  }
  return name;
}

}  // namespace

std::map<std::string, NodeId> addPrelude(Model& model) {
  std::map<std::string, NodeId> names;
  const auto define = [&](const std::string& name, NodeId id) {
    model.nodes[index(id)].name = name;
    model.nodes[index(id)].isRule = true;
    names[name] = id;
  };
  const auto defineSet = [&](const std::string& name, Tags tags) {
    define(name, model.add({.kind = RelationNode::Kind::Tagged, .tags = tags, .isSet = true}));
  };
  const auto derive = [&](const std::string& name, Kind kind, const char* left, const char* right) {
    define(name, model.add(kind, {names.at(left), names.at(right)}));
  };

  const std::initializer_list<std::pair<const char*, Tags>> sets{
      {"_", tag::kAny},
      {"M", tag::kMemory},
      {"R", tag::kRead | tag::kAmo},
      {"W", tag::kWrite},
      {"F", tag::kFence},
      {"IW", tag::kInitial},
      {"A", tag::kAcquire},
      {"Q", tag::kAcquirePc},
      {"L", tag::kRelease},
      {"X", tag::kAtomic},
      {"NoRet", tag::kNoReturn},
      {"Acq", tag::kAcquire},
      {"Rel", tag::kRelease},
      {"AcqRel", tag::kAcquireRelease},
      {"Sc", 0},
      {"AMO", tag::kAmo},
      {"PLAIN", tag::kPlain},
      {"ACQUIRE", tag::kAcquire},
      {"RELEASE", tag::kRelease},
      {"VOLATILE", tag::kVolatile},
      {"MONITOR", tag::kMonitor},
      {"START", tag::kStart},
      {"JOIN", tag::kJoin},
      {"FREEZE", tag::kFreeze},
      {"FULL-FENCE", tag::of(FenceKind::Full)},
      {"RELEASE-FENCE", tag::of(FenceKind::Release)},
      {"ACQUIRE-FENCE", tag::of(FenceKind::Acquire)},
      {"LOAD-LOAD-FENCE", tag::of(FenceKind::LoadLoad)},
      {"STORE-STORE-FENCE", tag::of(FenceKind::StoreStore)},
      {"MFENCE", tag::of(FenceKind::Mfence) | tag::of(FenceKind::LockedAdd)},
  };
  for (const auto& [name, tags] : sets) defineSet(name, tags);
  for (auto i = index(FenceKind::Lfence); i < kFenceKinds; ++i) {
    defineSet(setName(static_cast<FenceKind>(i)), tag::of(static_cast<FenceKind>(i)));
  }

  const std::initializer_list<std::pair<const char*, Base>> relations{
      {"po", Base::Po},
      {"loc", Base::Loc},
      {"int", Base::SameThread},
      {"rf", Base::Rf},
      {"co", Base::Co},
      {"rmw", Base::Rmw},
      {"amo", Base::Amo},
      {"amo-data", Base::AmoData},
      {"amo-pick", Base::AmoPick},
      {"addr", Base::Address},
      {"data", Base::Data},
      {"ctrl", Base::Control},
      {"pick-addr", Base::PickAddress},
      {"pick-data", Base::PickData},
      {"pick-ctrl", Base::PickControl},
      {"deref", Base::Deref},
      {"carries", Base::Carries},
      {"freezes", Base::Freezes},
      {"again", Base::Again},
  };
  for (const auto& [name, base] : relations) define(name, model.add(base));

  define("id", model.add({.kind = RelationNode::Kind::Tagged, .tags = tag::kAny}));
  define("SPIN",
         model.add({.kind = RelationNode::Kind::Domain, .operands = {names.at("again")}, .isSet = true}));
  const NodeId everything = model.add(RelationNode::Kind::Product, {names.at("_"), names.at("_")});
  define("ext", model.add(RelationNode::Kind::Difference, {everything, names.at("int")}));
  define("fr", model.add(RelationNode::Kind::Sequence,
                         {model.add(RelationNode::Kind::Inverse, {names.at("rf")}), names.at("co")}));
  derive("po-loc", RelationNode::Kind::Intersection, "po", "loc");
  for (const std::string name : {"rf", "co", "fr"}) {
    derive(name + "e", RelationNode::Kind::Difference, name.c_str(), "int");
    derive(name + "i", RelationNode::Kind::Intersection, name.c_str(), "int");
  }
  model.fr = names.at("fr");
  return names;
}

}  // namespace jmm::checker
