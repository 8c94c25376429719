package jmmcheck.junit;

/** The verdicts with which a {@link ModelCheck} test passes. */
public enum Expect {
  /** Under each model, a complete search finds no violation. */
  HOLDS,
  /** Some model has a violation. */
  VIOLATED,
  /** No violation is found, even if the search is incomplete. */
  NOT_VIOLATED
}
