#pragma once

// Turns the tests that frontend/subject describes into Scripts for the solver.

#include <memory>
#include <mutex>

#include "frontend/java/lowering/evaluator.hpp"
#include "frontend/subject/discovery.hpp"
#include "frontend/subject/thread_blocks.hpp"

namespace jmm::frontend {

/// A parsed file, shared by the lowerings of its tests.
struct LoadedFile {
  LoadedFile(const SourcePtr& source, const LoadOptions& options);

  World world;
  std::optional<subject::Question> question;
  subject::ThreadBlocks blocks;
  std::mutex mutex;  ///< Lowering fills in the World.
};

using FilePtr = std::shared_ptr<LoadedFile>;

/// Runs `body` with the file locked.
Lowering lowering(const FilePtr& file, std::function<Program(World&, const Bounds&)> body);

/// The classes of the file and those nested in them, outer ones first.
std::vector<Class*> classesOf(World& world);
/// "Outer.Inner".
std::string dottedName(const Class& declared);
/// Null if there is none.
Method* plainConstructor(World& world, Class* declared);

Lowering threadBlocks(const FilePtr& file);
/// A jcstress test or a main program.
Lowering described(const FilePtr& file, const subject::Found& found);

}  // namespace jmm::frontend
