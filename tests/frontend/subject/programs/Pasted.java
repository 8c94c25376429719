import com.example.Unused;
import net.jcip.annotations.*;
// Saved under C:\users in Latin-1: café
@ThreadSafe public class NotTheFilesName {
  @GuardedBy("this") staticÂ int n;
  public static void main(String[] args) { TimeUnit.SECONDS.sleep(1); List<String> none = null; }
}

//= main Pasted: main(new String[] {}); [n]
