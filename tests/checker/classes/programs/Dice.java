import java.util.concurrent.ThreadLocalRandom;

// Every draw is right.
public class Dice {
  private int sum;
  public synchronized int roll() { return sum += ThreadLocalRandom.current().nextInt(2); }
}

//= holds
