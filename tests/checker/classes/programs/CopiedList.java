import java.util.ArrayList;
import java.util.List;

public class CopiedList {
  private final List<Boolean> marks = new ArrayList<>();
  public synchronized CopiedList mark() {
    marks.add(true);
    return this;
  }
  public synchronized List<Boolean> marks() { return new ArrayList<>(marks); }
}

//= holds
