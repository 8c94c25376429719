// Each fails for one value in 100,000, which is not among those that are tried.
class Divides {
  public static void main(String[] args) { int unused = 5 / (Draw.wide() - 617); }
}

class DividesByTheClock {
  public static void main(String[] args) { long unused = 5 % (System.nanoTime() % 100_000 - 617); }
}

class Indexes {
  public static void main(String[] args) { (new int[1])[Draw.rarelyOne()] = 1; }
}

class IndexesAList {
  public static void main(String[] args) { List.of(1).get(Draw.rarelyOne()); }
}

class Allocates {
  public static void main(String[] args) { int[] unused = new int[-Draw.rarelyOne()]; }
}

class Dispatches {
  public static void main(String[] args) {
    Runnable fails = () -> { throw new IllegalStateException(); };
    Map.of(617, fails).getOrDefault(Draw.wide(), () -> {}).run();
  }
}

class Locks {
  public static void main(String[] args) {
    Map.of(617, new Semaphore(0)).getOrDefault(Draw.wide(), new Semaphore(1)).acquireUninterruptibly();
  }
}

class CallsBack {
  public static void main(String[] args) {
    new HashMap<>(Map.of(617, 1)).computeIfPresent(Draw.wide(), (key, value) -> value / 0);
  }
}

// This one cannot fail.
class OnlyScales {
  public static void main(String[] args) throws Exception { Thread.sleep(Draw.wide() / 1000 % 7); }
}

class Draw {
  static int wide() { return new Random().nextInt(100_000); }

  static int rarelyOne() { return (int) (1.0 / (1 + Math.abs(wide() - 617))); }
}

//= test Divides
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 3, and only some of its values were tried
//= test DividesByTheClock
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 7, and only some of its values were tried
//= test Indexes
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 11, and only some of its values were tried
//= test IndexesAList
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 15, and only some of its values were tried
//= test Allocates
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 19, and only some of its values were tried
//= test Dispatches
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 25, and only some of its values were tried
//= test Locks
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 31, and only some of its values were tried
//= test CallsBack
//= incomplete
//= normal: ends normally
//= gap: the clock or a wide random draw decides what happens at line 37, and only some of its values were tried
//= test OnlyScales
//= holds
//= normal: ends normally
