package jmmcheck;

/**
 * Guards a class that is not thread-safe, and whose steps are not the JDK's. A change raises a flag for a
 * moment. An operation that is not ordered with it sees the flag in some execution, and makes the search
 * incomplete.
 */
final class Overlaps {
  @Internal private boolean changing;

  void change() { changing = true; changing = false; }
  void use() { if (changing) Checker.limit("threads race on a class that is not thread-safe; see the use"); }
}
