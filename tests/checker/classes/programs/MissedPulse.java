// The second thread spins although the first has left.
public class MissedPulse {
  private volatile int inside;
  public void visit() {
    if (inside != 0) while (true) {}
    inside = 1;
    inside = 0;
  }
}

//= violated
//= hang: visit()  ||  visit() never returns  |  hang: B loops for ever at line 5
