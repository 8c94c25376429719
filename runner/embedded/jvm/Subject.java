import java.lang.reflect.*;
import java.util.*;

/** Carries out the test in one copy of the test's classes. */
final class Subject {
  /** What one run of the test works on. */
  static final class Instance {
    Object[] objects;
    /** For each thread, laid out beforehand so that it goes straight into its call. */
    Object[][] arguments;
    /** What each thread of a pair returned, or what an actor in Termination mode threw. */
    Object[] results;
  }

  final String[] threads;
  final ClassLoader loader;
  private final Plan plan;
  private final Map<Plan.Call, AccessibleObject> members = new IdentityHashMap<>();
  private final Method[] bodies;
  private final int[] receivers;

  Subject(ClassLoader loader, Plan plan) throws ReflectiveOperationException {
    this.plan = plan;
    this.loader = loader;
    int count = plan.threads().size();
    threads = new String[count];
    bodies = new Method[count];
    receivers = new int[count];
    for (int i = 0; i < count; i++) {
      Plan.Actor actor = plan.threads().get(i);
      threads[i] = actor.name();
      bodies[i] = (Method) actor.body().find(loader);
      receivers[i] = actor.body().receiver();
    }
    for (List<Plan.Call> calls : List.of(plan.main(), plan.after(), plan.reads())) {
      for (Plan.Call call : calls) members.put(call, call.find(loader));
    }
  }

  /** Does the work of the thread "main". */
  Instance create() throws Throwable {
    for (int i = 0; i < threads.length; i++) {
      Plan.Call handle = plan.threads().get(i).handle();
      if (handle != null)
        ((Field) handle.find(loader)).set(null, Family.ofCurrentThread().own[i]);
    }
    for (String name : plan.classes()) Class.forName(name, true, loader);
    Instance instance = new Instance();
    instance.objects = new Object[plan.main().size()];
    runMain(instance.objects);
    instance.arguments = new Object[threads.length][];
    instance.results = new Object[threads.length];
    for (int i = 0; i < threads.length; i++)
      instance.arguments[i] = argumentsOf(plan.threads().get(i).body(), instance.objects);
    return instance;
  }

  private void runMain(Object[] objects) throws Throwable {
    int made = 0;
    boolean aborted = false;
    for (Plan.Call call : plan.main()) {
      if (aborted && (!call.tearsDown() || call.receiver() >= made))
        continue;
      try {
        Object result = make(call, objects);
        if (call.name().equals("<init>"))
          objects[made++] = result;
      } catch (Throwable thrown) {
        if (isA(thrown, call.expected()))
          continue;
        aborted = plan.aborts().stream().anyMatch(name -> isA(thrown, name));
        if (aborted)
          continue;
        throw thrown;
      }
      if (call.expected() != null)
        throw new AssertionError("expected " + call.expected());
    }
  }

  private static boolean isA(Throwable thrown, String name) {
    Class<?> type = thrown.getClass();
    while (type != null && !type.getName().equals(name)) type = type.getSuperclass();
    return type != null;
  }

  void act(int thread, Instance instance) throws Throwable {
    Object receiver = receivers[thread] < 0 ? null : instance.objects[receivers[thread]];
    try {
      bodies[thread].invoke(receiver, instance.arguments[thread]);
    } catch (InvocationTargetException wrapped) {
      Throwable thrown = wrapped.getCause();
      if (plan.kind() == Plan.Kind.TERMINATION && thrown instanceof Exception) {
        instance.results[thread] = thrown;
      } else {
        throw thrown;
      }
    }
  }

  /** Strings and boxes, which can be counted as they are; any other object is printed at once. */
  Object[] observe(Instance instance) throws Throwable {
    for (Plan.Call call : plan.after()) make(call, instance.objects);
    if (plan.kind() == Plan.Kind.TERMINATION)
      return new Object[] {Arrays.stream(instance.results).anyMatch(Objects::nonNull)};
    Object[] values = new Object[plan.reads().size()];
    for (int i = 0; i < values.length; i++) {
      Object value = make(plan.reads().get(i), instance.objects);
      boolean plain = value instanceof Integer || value instanceof Boolean || value instanceof Long;
      values[i] = plain ? value : String.valueOf(value);
    }
    return values;
  }

  private Object make(Plan.Call call, Object[] objects) throws Throwable {
    AccessibleObject member = members.get(call);
    Object receiver = call.receiver() < 0 ? null : objects[call.receiver()];
    if (member instanceof Field field)
      return field.get(receiver);
    try {
      return member instanceof Method method
          ? method.invoke(receiver, argumentsOf(call, objects))
          : ((Constructor<?>) member).newInstance(argumentsOf(call, objects));
    } catch (InvocationTargetException wrapped) {
      throw wrapped.getCause();
    }
  }

  private Object[] argumentsOf(Plan.Call call, Object[] objects) throws ReflectiveOperationException {
    Object[] values = new Object[call.arguments().size()];
    for (int i = 0; i < values.length; i++) values[i] = call.arguments().get(i).valueIn(loader, objects);
    return values;
  }
}
