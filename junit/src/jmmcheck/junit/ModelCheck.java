package jmmcheck.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * In place of {@code @Test}: jmmcheck runs the test, with its set-up and tear-down, in every way that the memory
 * models allow. The JVM does not run it at all.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(ModelCheckExtension.class)
public @interface ModelCheck {
  /** As for {@code --model}. By default sc, tso, arm and jmm. */
  String[] models() default {};

  /** The verdict with which the test passes. */
  Expect expect() default Expect.HOLDS;

  /** The seconds after which the search is incomplete. */
  double timeout() default 60;

  /** Further arguments for jmmcheck, such as {@code "--fail-on-race"}. */
  String[] options() default {};
}
