#pragma once

// The life of the thread that is being lowered, and the threads that it starts and joins.

#include <string>

#include "frontend/java/lowering/parts/calls.hpp"
#include "frontend/java/lowering/parts/exits.hpp"
#include "frontend/java/lowering/parts/monitors.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/rounds.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Threads : ThreadPart {
 public:
  Threads(const ThreadPart& common, SetUp& setUp, Rounds& rounds, Objects& objects, Monitors& monitors,
          Strings& strings, Exits& exits, Calls& calls)
      : ThreadPart(common),
        setUp_(setUp),
        rounds_(rounds),
        objects_(objects),
        monitors_(monitors),
        strings_(strings),
        exits_(exits),
        calls_(calls) {}

  /// Lowers the whole thread into its plan. The script's functions get `driver`.
  void runThread(Evaluator& driver);
  /// The same for the epilogue, into the pass.
  void runEpilogue(Evaluator& driver);

  /// Plans a thread for the pass to lower later, and starts it. `key` stands for this one run of the Thread
  /// `object`, whose name is `given`.
  void startThread(ObjectId key, ObjectId object, Term given, Term daemon);
  /// Waits for the end of the thread with this key.
  void join(Term key);
  /// System.exit: no `finally` block runs. Throws NotSupported if another thread may run.
  void exit(Term status);

  /// The thread's Thread. Throws Abandoned if the pass has made none.
  Term current();

 private:
  /// Runs the script's main in set-up, and starts its roots.
  void runMain(Evaluator& driver);
  /// Throws LimitReached past kMaxThreads.
  ThreadPlan& addThread(ObjectId key, std::string name);
  /// Writes the Start, and hands the new thread what this one knows.
  void start(ThreadPlan& plan);

  SetUp& setUp_;
  Rounds& rounds_;
  Objects& objects_;
  Monitors& monitors_;
  Strings& strings_;
  Exits& exits_;
  Calls& calls_;
  Term current_;
  Junction exited_;  ///< The end of the thread.
};

}  // namespace jmm::frontend
