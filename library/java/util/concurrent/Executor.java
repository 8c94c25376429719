package java.util.concurrent;

public interface Executor { void execute(Runnable task); }
