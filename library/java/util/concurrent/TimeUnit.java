package java.util.concurrent;

public enum TimeUnit {
  NANOSECONDS(1), MICROSECONDS(1000), MILLISECONDS(1000_000), SECONDS(1000_000_000), MINUTES(60_000_000_000L),
  HOURS(3600_000_000_000L), DAYS(86400_000_000_000L);

  @Fixed private final long nanos;

  TimeUnit(long nanos) { this.nanos = nanos; }

  public long convert(long time, TimeUnit unit) {
    if (unit.nanos <= nanos) return time / (nanos / unit.nanos);
    long ratio = unit.nanos / nanos, most = 0x7FFFFFFFFFFFFFFFL;
    return time > most / ratio ? most : time < -most / ratio ? ~most : time * ratio;
  }

  public long toNanos(long time) { return NANOSECONDS.convert(time, this); }
  public long toMicros(long time) { return MICROSECONDS.convert(time, this); }
  public long toMillis(long time) { return MILLISECONDS.convert(time, this); }
  public long toSeconds(long time) { return SECONDS.convert(time, this); }
  public long toMinutes(long time) { return MINUTES.convert(time, this); }
  public long toHours(long time) { return HOURS.convert(time, this); }
  public long toDays(long time) { return DAYS.convert(time, this); }
  public void sleep(long time) { if (time > 0) { Interrupts.check(); Checker.sleep(); } }
  public void timedWait(Object monitor, long time) { if (time > 0) monitor.wait(wholeMillis(time)); }
  public void timedJoin(Thread thread, long time) { if (time > 0) thread.join(wholeMillis(time)); }

  private long wholeMillis(long time) { return (toNanos(time) - 1) / 1000_000 + 1; }
}
