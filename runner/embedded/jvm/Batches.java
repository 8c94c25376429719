import java.util.*;
import java.util.concurrent.*;
import java.util.concurrent.atomic.*;

/**
 * Runs instances by the thousand, with one lasting worker for each thread of the test. The workers walk
 * through an array of fresh states and meet at a barrier now and then, so that they keep colliding, and
 * their loop is soon hot enough for C2.
 */
final class Batches {
  private static final int SIZE = 8192;
  private static final int[] PERIODS = {1, 4, 16, 64, 64, 256, 256, 1024};
  private static final int PADDING = 32;

  private final Subject subject;
  private final Tally tally;
  private final int count;
  private final boolean crowded;
  private final Random random = new Random();
  private int mostInstances = 4;
  /** On a busy machine each barrier may cost a time slice, so there are then few. */
  private boolean slow;

  Batches(Subject subject, Tally tally) {
    this.subject = subject;
    this.tally = tally;
    count = subject.threads.length;
    crowded = count > Runtime.getRuntime().availableProcessors();
  }

  void run() throws Throwable {
    Crew crew = new Crew();
    for (boolean first = true; first || tally.wantsMore(); first = false) {
      if (!crew.runBatch())
        crew = new Crew();
      // The first batch, of a few instances, spends its time on loading classes.
      if (first)
        tally.restartClock();
    }
    crew.dismiss();
  }

  /** The workers, and one more thread that sets instances up and reads them. */
  private final class Crew {
    private final Thread[] threads = new Thread[count + 1];
    private final Semaphore[] begin = new Semaphore[count + 1];
    private final Semaphore done = new Semaphore(0);
    /** For each thread, the instance that it is in or about to enter, or -1 if it has no work. */
    private final AtomicIntegerArray places = new AtomicIntegerArray((count + 2) * PADDING);
    private final AtomicInteger arrivals = new AtomicInteger();
    private final Subject.Instance[] states = new Subject.Instance[SIZE];
    private final Stop[][] failures = new Stop[count + 1][SIZE];
    private volatile boolean dismissed;
    private boolean reading;
    private int size;
    private int period;

    Crew() {
      for (int i = 0; i <= count; i++) {
        int self = i;
        begin[i] = new Semaphore(0);
        places.set(slot(i), -1);
        threads[i] = new Thread(() -> serve(self), i < count ? subject.threads[i] : Tally.FINAL_CHECK);
        threads[i].start();
      }
    }

    void dismiss() {
      dismissed = true;
      for (Semaphore semaphore : begin) semaphore.release();
    }

    /** False if an instance is stuck, and with it this crew. */
    boolean runBatch() throws InterruptedException {
      period = slow ? 256 : PERIODS[random.nextInt(PERIODS.length)];
      size = Math.min(mostInstances, period * (crowded ? 16 : 256));
      long start = System.nanoTime();
      arrivals.set(0);
      reading = false;
      Stop stuck = await(count, count + 1);
      if (stuck == null)
        stuck = await(0, count);
      if (stuck == null) {
        reading = true;
        stuck = await(count, count + 1);
      }
      // A batch is never left unfinished, so it must stay short even where an instance is slow.
      long took = System.nanoTime() - start;
      if (took < 100e6)
        mostInstances = Math.min(SIZE, 4 * mostInstances);
      slow = took > 10e6;
      if (stuck == null)
        return true;
      dismiss();
      tally.abandon(stuck);
      tally.add(stuck, null, Map.of());
      return false;
    }

    /**
     * Lets some threads do their part of the batch. Returns how the earliest instance is stuck, if one is.
     */
    private Stop await(int first, int end) throws InterruptedException {
      for (int i = first; i < end; i++) begin[i].release();
      Watch watch = new Watch(tally.seconds);
      while (!done.tryAcquire(end - first, 10, TimeUnit.MILLISECONDS)) {
        // A worker that ran ahead may be waiting for one that is stuck in an earlier instance.
        int earliest = SIZE;
        for (int i = first; i < end; i++) {
          int place = places.get(slot(i));
          if (place >= 0)
            earliest = Math.min(earliest, place);
        }
        List<Thread> busy = new ArrayList<>();
        for (int i = first; i < end; i++) {
          if (places.get(slot(i)) == earliest)
            busy.add(threads[i]);
        }
        Stop stop = watch.sample(busy, earliest + 1);
        if (stop != null)
          return Stop.worse(failureOf(earliest), stop);
      }
      return null;
    }

    private Stop failureOf(int instance) {
      Stop worst = null;
      for (Stop[] ofThread : failures) worst = Stop.worse(worst, ofThread[instance]);
      return worst;
    }

    private int slot(int thread) {
      return (thread + 1) * PADDING;
    }

    private void serve(int self) {
      for (begin[self].acquireUninterruptibly(); !dismissed; begin[self].acquireUninterruptibly()) {
        if (self == count) {
          for (int instance = 0; instance < size; instance++) attend(instance);
        } else {
          for (int from = 0, meeting = 1; from < size && meet(self, from, meeting++); from += period) {
            sweep(self, from, Math.min(size, from + period));
          }
        }
        places.set(slot(self), -1);
        done.release();
      }
    }

    private boolean meet(int self, int next, int meeting) {
      places.setOpaque(slot(self), next);
      arrivals.incrementAndGet();
      for (int spins = 0; arrivals.get() < meeting * count && !dismissed; spins++) {
        if (crowded || spins > 1_000_000)
          Thread.yield();
      }
      return !dismissed;
    }

    private void sweep(int self, int from, int to) {
      for (int instance = from; instance < to; instance++) {
        places.setOpaque(slot(self), instance);
        try {
          if (states[instance] != null)
            subject.act(self, states[instance]);
        } catch (Throwable thrown) {
          failures[self][instance] = Stop.of(subject.threads[self], thrown);
        }
      }
    }

    private void attend(int instance) {
      places.setOpaque(slot(count), instance);
      Stop stop = null;
      Object[] values = null;
      try {
        if (!reading) {
          for (Stop[] ofThread : failures) ofThread[instance] = null;
          states[instance] = null;
          states[instance] = subject.create();
        } else if ((stop = failureOf(instance)) == null) {
          values = subject.observe(states[instance]);
        }
      } catch (Throwable thrown) {
        failures[count][instance] = stop = Stop.of(reading ? Tally.FINAL_CHECK : "main", thrown);
      }
      if (reading && !dismissed)
        tally.add(stop, values, Map.of());
    }
  }
}
