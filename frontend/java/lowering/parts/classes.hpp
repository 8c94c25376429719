#pragma once

// Class initialisation (JLS 12.4.2).
//
// A use that initialisation does not already happen before loads the class's state with acquire. If that is
// not "done", it takes the class's lock, and the first to get it runs the initialiser. An initialiser that
// only fills its own fields and new objects with constants gives the same values whoever runs it. It is run
// ahead of time, as set-up code is, and the threads keep only the synchronisation. A class with no static
// code needs no state of its own, unless the initialiser of a supertype uses it: then two threads can each
// hold one class and wait for the other.

#include <vector>

#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/interpreter.hpp"
#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Classes : ThreadPart {
 public:
  Classes(const ThreadPart& common, Interpreter& interpreter, SetUp& setUp, Objects& objects, Memory& memory,
          Exits& exits)
      : ThreadPart(common),
        interpreter_(interpreter),
        setUp_(setUp),
        objects_(objects),
        memory_(memory),
        exits_(exits) {}

  /// Makes sure that the class is initialised, or that this thread is initialising it. It may throw or block.
  void initialise(Class* declared);
  /// For the epilogue, which looks at a class without using it.
  void assumeInitialised(Class* declared) { initialising_.push_back(declared); }
  /// A field, once its class is initialised or its object is checked. A static one needs no object.
  Place fieldPlace(Field* field, Term object);

 private:
  /// Those of its supertypes, and then its own.
  void runInitialiser(Class* declared);
  /// Runs the initialiser ahead of time. False if an earlier pass found that it cannot be.
  bool initialiseEarly(Class* declared);
  /// The protocol by which one thread initialises the class and the others wait. Without `runsCode`, only its
  /// synchronisation.
  void initialiseOnce(Class* declared, bool runsCode);

  Interpreter& interpreter_;
  SetUp& setUp_;
  Objects& objects_;
  Memory& memory_;
  Exits& exits_;
  std::vector<Class*> initialising_;
};

}  // namespace jmm::frontend
