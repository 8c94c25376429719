#pragma once

// Leaving a construct early. An exception is a forward jump with the exception as its value; on the way
// out it unlocks monitors and enters `finally` blocks, which are lowered once for each destination.

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "frontend/java/lowering/parts/memory.hpp"
#include "frontend/java/lowering/parts/monitors.hpp"
#include "frontend/java/lowering/parts/objects.hpp"
#include "frontend/java/lowering/parts/set_up.hpp"
#include "frontend/java/lowering/parts/strings.hpp"
#include "frontend/java/lowering/parts/thread_part.hpp"

namespace jmm::frontend {

class Exits : ThreadPart {
 public:
  Exits(const ThreadPart& common, SetUp& setUp, Objects& objects, Memory& memory, Monitors& monitors,
        Strings& strings)
      : ThreadPart(common),
        setUp_(setUp),
        objects_(objects),
        memory_(memory),
        monitors_(monitors),
        strings_(strings) {}

  /// Opens a construct that a jump can leave for `end`. A method has no label.
  void openTarget(const Node* label, Junction& end) {
    enclosures_.push_back({Enclosure::Kind::Target, label, &end});
  }
  void closeTarget() { enclosures_.pop_back(); }
  /// The position that the next construct to be opened gets.
  [[nodiscard]] std::size_t depth() const { return enclosures_.size(); }
  /// The position of the innermost open target with this label.
  [[nodiscard]] std::size_t findTarget(const Node* label) const;
  /// Jumps with the value to the end of the target at that position.
  void leave(std::size_t destination, Term value);

  /// Runs `handler` on whatever `body` throws.
  Term catching(const std::function<Term()>& body, const std::function<Term(Term)>& handler);
  /// Runs `cleanUp` on each way out of `body`.
  void withCleanUp(const std::function<void()>& body, const std::function<void(bool thrown)>& cleanUp);
  /// Runs `body` as a synchronized block.
  void holding(Term monitor, Term reentered, const std::function<void()>& body);

  /// Throws an exception that is not null. If nothing catches it, the thread fails.
  void raise(Term exception);
  /// Throws a new exception of a library class. `message` is asked for only if something may catch it.
  void throwNew(const char* className, const std::function<Parts()>& message = {}, Term cause = {});
  void throwIf(Term condition, const char* className, const std::function<Parts()>& message = {});
  /// Gives the reference, after a ClassCastException for the objects that are of no such class.
  Term checkCast(Term reference, Class* declared);
  /// Cuts the executions in which an unchecked cast has let an object of another class into a place of this
  /// type. Whether that throws depends on where javac puts its own casts.
  void cutIfPolluted(Term reference, const JavaType& type);
  /// As checkCast, after a NullPointerException for null. Erasure lets any object reach a use, so each use
  /// makes the cast that javac would have put earlier.
  Term checkReceiver(Term reference, Class* declared);
  Term checkNotNull(Term reference) { return checkReceiver(reference, world_.object()); }
  /// Ends the path with a Cut.
  void cut(std::string what, bool deepens);

 private:
  /// Something that a jump or an exception must pass on its way out.
  struct Enclosure {
    enum class Kind : std::uint8_t { Target, Catch, Finally, Monitor };

    Kind kind;
    const Node* node = nullptr;
    Junction* junction = nullptr;
    /// For a Finally, the paths that enter it, by the enclosure that they are bound for.
    std::map<std::size_t, Junction>* exits = nullptr;
    std::size_t height = 0;
    std::size_t block = 0;  ///< For a Monitor, its position among the synchronized blocks.
    Span span;
  };
  /// The destination of an exception.
  static constexpr std::size_t kThrown = ~std::size_t{0};

  /// Ends the thread with an uncaught exception of this class, made at `span`.
  void fail(const Class* type, const Span& span);

  SetUp& setUp_;
  Objects& objects_;
  Memory& memory_;
  Monitors& monitors_;
  Strings& strings_;
  std::vector<Enclosure> enclosures_;
};

}  // namespace jmm::frontend
