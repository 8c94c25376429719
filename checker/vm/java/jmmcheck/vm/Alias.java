package jmmcheck.vm;

/** The native method stands for a member of the JDK that javac would not let it reach: "class.member". */
@interface Alias {
  String value();
}
