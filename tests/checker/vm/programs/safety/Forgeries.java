// Unsafe and reflection reach neither a cell that is no field nor the machine's own methods.
import java.lang.reflect.*;
import sun.misc.Unsafe;

abstract class Forger {
  static int number;
  Object link;

  static Unsafe unsafe() throws Exception {
    Field only = Unsafe.class.getDeclaredField("theUnsafe");
    only.setAccessible(true);
    return (Unsafe) only.get(null);
  }
}

class NumberAsReference extends Forger {
  public static void main(String[] args) throws Exception { unsafe().getObject(new long[] {1}, 16L); }
}

class ReferenceAsNumber extends Forger {
  public static void main(String[] args) throws Exception {
    unsafe().putInt(new ReferenceAsNumber(), unsafe().objectFieldOffset(Forger.class.getDeclaredField("link")), 1);
  }
}

class Header extends Forger {
  public static void main(String[] args) throws Exception { unsafe().putLong(new Header(), 8L, -1L); }
}

class PastAnArray extends Forger {
  public static void main(String[] args) throws Exception { unsafe().putLong(new byte[8], 17L, -1L); }
}

class ThreadCounter extends Forger {
  public static void main(String[] args) throws Exception { unsafe().getObject(null, 6L); }
}

class WrongClass extends Forger {
  public static void main(String[] args) throws Exception {
    String[] strings = new String[1];
    unsafe().putObject(strings, 16L, new Object());
    strings[0].length();
  }
}

class StaticsAsAnObject extends Forger {
  public static void main(String[] args) throws Exception {
    Class<?> shape = unsafe().staticFieldBase(Forger.class.getDeclaredField("number")).getClass();
    System.out.println(shape.getDeclaredFields().length);
  }
}

class OwnClass extends Forger {
  public static void main(String[] args) throws Exception { Class.forName("jmmcheck.vm.Vm"); }
}

//= test NumberAsReference
//= error at line 17: treating a reference as a number is not supported
//= test ReferenceAsNumber
//= error at line 22: Unsafe access to what is not a field of that type is not supported
//= test Header
//= error at line 27: Unsafe access to what is not a field of that type is not supported
//= test PastAnArray
//= error at line 31: Unsafe access past the ends of an array is not supported
//= test ThreadCounter
//= error at line 35: memory outside the heap, such as a direct buffer's, is not supported
//= test WrongClass
//= error at line 42: the classes do not fit together (java.lang.Object has no method java.lang.String.length)
//= test StaticsAsAnObject
//= error at line 48: the classes do not fit together (Forger has no method java.lang.Object.getClass)
//= test OwnClass
//= violated
//= exception: ClassNotFoundException in main at line 54
