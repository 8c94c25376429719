#pragma once

// The four kinds of Java test. Each finds its threads in a file and says, as a Script, how to run them and
// what to observe.

#include <memory>
#include <mutex>

#include "frontend/java/lowering/evaluator.hpp"

namespace jmm::frontend {

/// A parsed file, shared by the lowerings of its tests.
struct LoadedFile {
  LoadedFile(const SourcePtr& source, const LoadOptions& options);

  World world;
  SourcePtr questionSource;
  std::optional<ast::Expression> question;  ///< That of --why.
  std::mutex mutex;                         ///< Lowering fills in the World.
};

using FilePtr = std::shared_ptr<LoadedFile>;

/// Runs `body` with the file locked.
Lowering lowering(const FilePtr& file, std::function<Program(World&, const Bounds&)> body);

/// The classes of the file and those nested in them, outer ones first.
std::vector<Class*> classesOf(World& world);
/// "Outer.Inner".
std::string dottedName(const Class& declared);
/// In the order of the source, with those of superclasses first.
std::vector<Method*> methodsInOrder(World& world, Class* declared);
/// Null if there is none.
Method* plainConstructor(World& world, Class* declared);

/// The class with the program's main method, or null.
Class* mainClass(World& world);
bool isJcstressTest(const Class& declared);
/// The class that is driven in a file with nothing else to run. Throws InputError if there is none.
Class* bareSubject(World& world);

Scenario threadBlocks(const FilePtr& file);
Scenario mainProgram(const FilePtr& file, Class* owner);
Scenario jcstressTest(const FilePtr& file, Class* test);
/// Throws InputError if the file has no class that can be driven.
std::vector<Scenario> bareClass(const FilePtr& file);

}  // namespace jmm::frontend
