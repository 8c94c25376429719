// A class with no test. jmmcheck calls each pair of its public methods at once, and objects to
// results that neither order of the two calls gives: here, one ticket handed out twice.
public class Tickets {
  private int issued;

  public int take() {
    return ++issued;
  }
}
