// Finding a class by its name, as javac does: in the file, by its imports, beside it, or in the library.

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "core/result/embedded.hpp"
#include "frontend/java/semantics/world.hpp"
#include "frontend/java/syntax/outline.hpp"
#include "frontend/java/syntax/parser.hpp"

namespace jmm {
std::span<const EmbeddedFile> libraryFiles();
}

namespace jmm::frontend {
namespace {

namespace fs = std::filesystem;

constexpr std::array<const char*, 7> kImplicitPackages{
    "java.lang",          "java.util.concurrent.atomic", "java.util.concurrent", "java.util",
    "java.util.function", "java.util.concurrent.locks",  "java.lang.invoke"};
constexpr std::string_view kResultPackage = "org.openjdk.jcstress.infra.results";
/// Holds what only the library may use.
constexpr const char* kInternalPackage = "jmmcheck";
constexpr std::array<const char*, 8> kBoxNames{"Boolean", "Byte", "Short", "Character",
                                               "Integer", "Long", "Float", "Double"};

std::string dotted(const std::vector<std::string>& parts, std::size_t count) {
  return fmt::format("{}", fmt::join(parts.begin(), parts.begin() + static_cast<std::ptrdiff_t>(count), "."));
}

std::string qualified(const std::string& package, const std::string& name) {
  return package.empty() ? name : package + "." + name;
}

std::string slashed(std::string name) {
  std::replace(name.begin(), name.end(), '.', '/');
  return name;
}

bool isImplicit(const std::string& package) {
  return std::find(kImplicitPackages.begin(), kImplicitPackages.end(), package) != kImplicitPackages.end();
}

bool isPlatform(const std::string& package) {
  const std::string first = package.substr(0, package.find('.'));
  return first == "java" || first == "javax" || first == "jdk" || first == "sun" ||
         package.starts_with("com.sun.");
}

bool isCapitalised(const std::string& name) { return name[0] >= 'A' && name[0] <= 'Z'; }

bool isListedInJdk(const std::string& package, const std::string& name) {
  std::string_view rest = findEmbedded(libraryFiles(), "jdk-classes.txt").value();
  while (!rest.empty()) {
    const std::string_view line = rest.substr(0, rest.find('\n'));
    rest.remove_prefix(line.size() + 1);
    if (line.starts_with(package + " ") &&
        (std::string(line) + " ").find(" " + name + " ") != std::string::npos) {
      return true;
    }
  }
  return false;
}

/// jcstress names a result class by the types of its fields: II_Result has two ints.
std::optional<std::string> resultClassSource(const std::string& name) {
  constexpr std::string_view kLetters = "ZBSCIJFDL";
  constexpr std::string_view kSuffix = "_Result";
  const std::size_t count = name.find_first_not_of(kLetters);
  if (count == 0 || count == std::string::npos || name.substr(count) != kSuffix) return std::nullopt;
  std::string fields;
  for (std::size_t i = 0; i < count; ++i) {
    const auto type = static_cast<Type>(kLetters.find(name[i]));
    fields += fmt::format("public {} r{};", type == Type::Reference ? "Object" : describe(JavaType::of(type)),
                          i + 1);
  }
  return fmt::format("package {}; public final class {} {{ {} }}", kResultPackage, name, fields);
}

std::optional<std::string> librarySource(const std::string& package, const std::string& name) {
  if (package == kResultPackage) return resultClassSource(name);
  const auto text = findEmbedded(libraryFiles(), slashed(qualified(package, name)) + ".java");
  return text ? std::optional<std::string>(*text) : std::nullopt;
}

}  // namespace

World::World(const SourcePtr& source, LoadOptions options)
    : deadline(options.deadline), options_(std::move(options)) {
  const Unit& unit = load(source);
  fs::path root = fs::path(source->path).parent_path();
  for (std::size_t i = 0; i < unit.syntax.package.size(); ++i) root /= "..";
  roots_.push_back(root.lexically_normal());
  roots_.insert(roots_.end(), options_.sourcePath.begin(), options_.sourcePath.end());
  object_ = library("java.lang.Object");
  string_ = library("java.lang.String");
}

Unit& World::load(const SourcePtr& source) {
  Unit& unit = units_.emplace_back(Unit{parseUnit(source, deadline)});
  if (!source->builtIn) sources_.push_back(source);
  unit.package = dotted(unit.syntax.package, unit.syntax.package.size());
  Class* top = unit.top = &classes_.emplace_back();
  top->binaryName = fs::path(source->path).stem().string();
  top->package = unit.package;
  top->unit = &unit;
  top->isLibrary = source->builtIn;
  top->syntax = &unit.syntax.top;
  top->scope = make(Scope{.inside = top});
  top->stage = Class::Stage::Entered;
  for (const ast::Class& syntax : unit.syntax.top.classes) {
    Class*& known = byName_[qualified(unit.package, syntax.name.text)];
    const bool awaited = known != nullptr && known->stage == Class::Stage::Named && source->builtIn;
    Class* declared = awaited ? known : named(unit.package, syntax.name.text);
    // A user's own copy of a JDK class is seen by its file, and leaves the library's in place.
    if (known == nullptr && (source->builtIn || !isImplicit(unit.package))) known = declared;
    if (!top->nested.emplace(syntax.name.text, declared).second) {
      throw InputError(syntax.name.span, fmt::format("the class '{}' is declared twice", syntax.name.text));
    }
    define(declared, &syntax, top, top->scope);
  }
  return unit;
}

Class* World::named(const std::string& package, const std::string& name) {
  return &classes_.emplace_back(
      Class{.name = name, .binaryName = qualified(package, name), .package = package});
}

void World::enter(Class* declared) {
  if (declared->stage != Class::Stage::Named) return;
  Outline outline = outlineOf(librarySource(declared->package, declared->name).value());
  Unit& unit = load(makeSource(slashed(declared->binaryName) + ".java", std::move(outline.text), true));
  unit.unparsedBodies = std::move(outline.bodies);
}

void World::parseBody(Method* method) {
  Unit& unit = *method->owner->unit;
  if (method->block == nullptr || method->block->span.file != unit.syntax.source.get()) return;
  const auto text = unit.unparsedBodies.find({method->block->span.line, method->block->span.column});
  if (text == unit.unparsedBodies.end()) return;
  const SourcePtr source = makeSource(unit.syntax.source->path, text->second, true);
  method->block = &libraryBodies_.emplace_back(source, parseBlock(*source)).second;
}

Class* World::unmodelled(const std::string& package, const std::string& name) {
  Class* made = named(package, name);
  made->isLibrary = made->isUnmodelled = true;
  made->stage = Class::Stage::Complete;
  made->ancestors = {made};
  return made;
}

Class* World::findInLibrary(const std::string& package, const std::string& name) {
  Class*& known = byName_[qualified(package, name)];
  if (known != nullptr) return known;
  const bool modelled = librarySource(package, name).has_value();
  if (!modelled && (!isPlatform(package) || !isCapitalised(name) ||
                    (isImplicit(package) && !isListedInJdk(package, name)))) {
    return nullptr;
  }
  known = modelled ? named(package, name) : unmodelled(package, name);
  known->isLibrary = true;
  const auto* box = std::find(kBoxNames.begin(), kBoxNames.end(), name);
  if (package == "java.lang" && box != kBoxNames.end())
    known->boxes = static_cast<Type>(box - kBoxNames.begin());
  return known;
}

Class* World::library(std::string_view qualifiedName) {
  if (const auto known = byName_.find(qualifiedName); known != byName_.end() && known->second != nullptr) {
    return known->second;
  }
  const std::size_t dot = qualifiedName.rfind('.');
  Class* found =
      findInLibrary(std::string(qualifiedName.substr(0, dot)), std::string(qualifiedName.substr(dot + 1)));
  ensure(found != nullptr, "the library lacks a class that the front end needs");
  return found;
}

Class* World::boxOf(Type primitive) {
  return library(std::string("java.lang.") + kBoxNames.at(index(primitive)));
}

Class* World::findOnDisk(const std::string& package, const std::string& name, const Unit* from) {
  std::vector<fs::path> folders;
  if (from->package == package) folders.push_back(fs::path(from->syntax.source->path).parent_path());
  for (const fs::path& root : roots_) folders.push_back(root / slashed(package));
  for (const fs::path& folder : folders) {
    for (const char* extension : {".java", ".mj"}) {
      const fs::path path = (folder / (name + extension)).lexically_normal();
      std::error_code ignored;
      if (!fs::is_regular_file(path, ignored) || tried_.contains(path)) continue;
      const auto isThis = [&](const SourcePtr& source) {
        return fs::equivalent(source->path, path, ignored);
      };
      if (std::none_of(sources_.begin(), sources_.end(), isThis)) {
        const auto edited = std::find_if(options_.edited.begin(), options_.edited.end(), isThis);
        load(edited != options_.edited.end() ? *edited : readSource(path.string()));
      }
      tried_.insert(path);
      if (Class* found = byName_[qualified(package, name)]) return found;
    }
  }
  return nullptr;
}

Class* World::findInPackage(const std::string& package, const std::string& name, const Unit* from) {
  const bool fromLibrary = from->top->isLibrary;
  if (package == kInternalPackage && !fromLibrary) return nullptr;
  if (fromLibrary || isPlatform(package) || package == kResultPackage) return findInLibrary(package, name);
  if (Class* known = byName_[qualified(package, name)]) return known;
  if (Class* found = findOnDisk(package, name, from)) return found;
  // jcstress's annotations count by their names, with its jar or without.
  const bool isCompiled = options_.isOnClassPath &&
                          !package.starts_with("org.openjdk.jcstress.annotations") &&
                          options_.isOnClassPath(slashed(qualified(package, name)));
  return isCompiled ? byName_[qualified(package, name)] = unmodelled(package, name) : nullptr;
}

Class* World::findQualified(const std::vector<std::string>& parts, std::size_t count, const Unit* from) {
  Class* found = nullptr;
  for (std::size_t at = 1; at < count; ++at) {
    if (found == nullptr) {
      found = findInPackage(dotted(parts, at), parts[at], from);
    } else if (found = findNested(found, parts[at]); found == nullptr) {
      break;
    }
  }
  return found;
}

Class* World::findSimple(Unit& unit, const std::string& name) {
  const auto ownerOf = [&](const ast::Import& import, std::size_t count) {
    // A class in the unnamed package has no qualified name, but tutorials import from their own.
    const auto own = unit.top->nested.find(import.parts[0]);
    return count == 1 && own != unit.top->nested.end() ? own->second
                                                       : findQualified(import.parts, count, &unit);
  };
  for (const ast::Import& import : unit.syntax.imports) {
    if (import.onDemand || import.parts.back() != name) continue;
    if (Class* found = findQualified(import.parts, import.parts.size(), &unit); found != nullptr) {
      if (!import.isStatic || !found->isUnmodelled) return found;
    } else if (!import.isStatic) {
      return nullptr;
    }
  }
  if (Class* found = findInPackage(unit.package, name, &unit); found != nullptr) {
    if (!found->isUnmodelled || isImplicit(unit.package) || !isPlatform(found->package)) return found;
  }
  for (const ast::Import& import : unit.syntax.imports) {
    if (!import.onDemand) continue;
    const std::string package = dotted(import.parts, import.parts.size());
    Class* found = nullptr;
    if (Class* owner = isCapitalised(import.parts.back()) ? ownerOf(import, import.parts.size()) : nullptr) {
      found = findNested(owner, name);
    } else if (!isPlatform(package) || librarySource(package, name)) {
      found = findInPackage(package, name, &unit);
    }
    if (found != nullptr && (!found->isUnmodelled || !isPlatform(found->package))) return found;
  }
  for (const char* package : kImplicitPackages) {
    if (librarySource(package, name)) return findInLibrary(package, name);
  }
  if (Class* found = findInPackage(kInternalPackage, name, &unit)) return found;
  for (const char* package : kImplicitPackages) {
    if (Class* found = findInLibrary(package, name)) return found;
  }
  // Nothing lists the classes of the other JDK packages, so a name that is found nowhere else is theirs.
  for (const ast::Import& import : unit.syntax.imports) {
    const std::string package = dotted(import.parts, import.parts.size());
    if (!import.onDemand || import.isStatic || !isPlatform(package) || isImplicit(package)) continue;
    if (Class* found = findInLibrary(package, name)) return found;
  }
  return nullptr;
}

Class* World::findImported(Unit& unit, const std::string& name) {
  if (const auto known = unit.imported.find(name); known != unit.imported.end()) return known->second;
  Class* found = findSimple(unit, name);
  return unit.imported[name] = found;
}

Class* World::findNested(Class* owner, const std::string& name) {
  if (owner->isUnmodelled) return isCapitalised(name) ? owner : nullptr;
  enter(owner);
  if (const auto own = owner->nested.find(name); own != owner->nested.end()) return own->second;
  if (owner->isTop() || owner->stage == Class::Stage::Linking) return nullptr;
  link(owner);
  for (Class* ancestor : owner->ancestors) {
    const auto inherited = ancestor->nested.find(name);
    if (inherited == ancestor->nested.end()) continue;
    const ast::Modifiers& modifiers = inherited->second->syntax->modifiers;
    const bool hidden =
        ancestor->isLibrary && !owner->isLibrary && !ancestor->isInterface && !modifiers.has("public");
    if (!hidden && !modifiers.has("private")) return inherited->second;
  }
  return nullptr;
}

Class* World::findClass(const std::string& name, const Scope* scope) {
  for (const Scope* at = scope; at != nullptr; at = at->parent) {
    if (at->localClass != nullptr && at->name == name) return at->localClass;
    if (at->inside == nullptr || at->inside->isLambda) continue;
    if (Class* found = findNested(at->inside, name)) return found;
  }
  return findImported(unitOf(scope), name);
}

Unit& World::unitOf(const Scope* scope) {
  while (scope->inside == nullptr) scope = scope->parent;
  return *scope->inside->unit;
}

std::vector<Class*> World::staticImports(Unit& unit, const std::string& name) {
  std::vector<Class*> owners;
  for (const bool onDemand : {false, true}) {
    for (const ast::Import& import : unit.syntax.imports) {
      if (!import.isStatic || import.onDemand != onDemand || (!onDemand && import.parts.back() != name))
        continue;
      Class* owner = findQualified(import.parts, import.parts.size() - (onDemand ? 0 : 1), &unit);
      if (owner != nullptr) owners.push_back(owner);
    }
  }
  return owners;
}

void World::throwUnknownClass(const ast::Word& name, const Unit& unit, std::string_view what) {
  for (const ast::Import& import : unit.syntax.imports) {
    if (import.onDemand || import.isStatic || import.parts.back() != name.text) continue;
    const std::string whole = dotted(import.parts, import.parts.size());
    if (whole.starts_with("org.openjdk.jcstress.infra.") || whole.starts_with("org.openjdk.jcstress.util.")) {
      throw NotSupported(name.span, whole);
    }
    throw InputError(
        name.span,
        fmt::format("cannot find class '{}'; name the folder that holds {}.java with --source-path", whole,
                    slashed(whole)));
  }
  throw InputError(
      name.span,
      fmt::format("cannot find {} '{}'{}", what, name.text,
                  what == "class" ? "; put its source in this file, beside it or on --source-path" : ""));
}

}  // namespace jmm::frontend
