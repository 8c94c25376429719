import java.util.ArrayList;
import java.util.List;

// The caller reads the list without the lock.
public class LeakedList {
  private final List<Boolean> marks = new ArrayList<>();
  public synchronized void mark() { marks.add(true); }
  public synchronized List<Boolean> marks() { return marks; }
}

//= violated
//= exception: mark()  ||  marks() throws ConcurrentModificationException
