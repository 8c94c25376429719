package jmmcheck.vm;

/**
 * The static method runs in place of these methods of the JDK, with the receiver as its first argument. Each is
 * "class.method", and the start of a descriptor if overloads with as many arguments are to be told apart.
 */
@interface Replaces {
  String[] value();
}
