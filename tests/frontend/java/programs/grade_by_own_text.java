@JCStressTest @State
@Outcome(id = "<7>", expect = FORBIDDEN)
@Outcome(expect = ACCEPTABLE)
class OwnText {
  @Result static class Value {
    int n;
    @Override public String toString() { return "<" + n + ">"; }
  }

  @Actor void run(Value value) { value.n = 7; }
}
// expect sc: violated: <7>
