import java.util.concurrent.atomic.AtomicInteger;

// One at a time there is no spurious failure.
public class WeakSwap {
  private final AtomicInteger owner = new AtomicInteger();
  public boolean keep() { return owner.weakCompareAndSetVolatile(0, 0); }
}

//= violated
//= normal: keep() = true  ||  keep() = false
