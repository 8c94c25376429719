import java.util.concurrent.atomic.*;
public class IdentityHashes { private final AtomicReference<Object> p = new AtomicReference<>();
 public String renew() { return p.updateAndGet(o -> new Object()).toString(); } }

//= incomplete
//= gap: what renew() returns depends on the clock, a wide random draw or an identity hash, so it was not compared; --methods can leave it out
