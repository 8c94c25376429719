import org.junit.jupiter.params.*;
import org.junit.jupiter.params.provider.*;

class Values {
  enum Side { LEFT, RIGHT, BOTH }

  @ParameterizedTest @ValueSource(ints = {1, -2}) void widened(long n) {}
  @ParameterizedTest @ValueSource(floats = 0.5f) void boxed(Object n) {}
  @ParameterizedTest @NullAndEmptySource @ValueSource(strings = "a") void text(String s) {}
  @ParameterizedTest @EnumSource(names = "BOTH", mode = EnumSource.Mode.EXCLUDE) void sides(Side side) {}
  @ParameterizedTest @CsvSource({"1, LEFT, ' x'", "-7, BOTH,"}) void rows(int n, Side side, String s) {}
  @ParameterizedTest @ValueSource(strings = "0x10") void hexadecimal(int n) {}
  @ParameterizedTest @MethodSource("numbers") void computed(int n) {}
}

//= junit Values.widened[1]: new Values(); #0.widened(1L)
//= junit Values.widened[2]: new Values(); #0.widened(-2L)
//= junit Values.boxed[1]: new Values(); #0.boxed(Float.valueOf(0.5f))
//= junit Values.text[1]: new Values(); #0.text(null)
//= junit Values.text[2]: new Values(); #0.text("")
//= junit Values.text[3]: new Values(); #0.text("a")
//= junit Values.sides[1]: new Values(); #0.sides(Values.Side.LEFT)
//= junit Values.sides[2]: new Values(); #0.sides(Values.Side.RIGHT)
//= junit Values.rows[1]: new Values(); #0.rows(1, Values.Side.LEFT, " x")
//= junit Values.rows[2]: new Values(); #0.rows(-7, Values.Side.BOTH, null)
//= Values.hexadecimal: Values.java:12:3: error: converting the argument "0x10" to int is not supported
//= Values.computed: Values.java:13:3: error: a test that needs @MethodSource is not supported
