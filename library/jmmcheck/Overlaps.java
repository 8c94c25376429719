package jmmcheck;

/**
 * Guards a class that is not thread-safe where its model takes other steps than the JDK does. Such a change
 * raises a flag for a moment. An operation that is not ordered with it sees the flag in some execution, and
 * makes the search incomplete.
 */
final class Overlaps {
  private static final int WRITERS = 1, EVERYONE = 2;

  @Internal private int disturbed;

  void disturbWriters() { disturbed = WRITERS; disturbed = 0; }
  void disturbEveryone() { disturbed = EVERYONE; disturbed = 0; }
  boolean areWritersDisturbed() { return disturbed == WRITERS; }
  void read() { if (disturbed == EVERYONE) giveUp(); }
  void write() { if (disturbed != 0) giveUp(); }

  private static void giveUp() {
    Checker.limit("only part of what a race can do to a class that is not thread-safe is modelled; see the use");
  }
}
