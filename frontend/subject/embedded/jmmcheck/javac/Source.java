package jmmcheck.javac;

import com.sun.tools.javac.api.ClientCodeWrapper.Trusted;
import java.io.IOException;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.*;
import java.util.*;
import javax.tools.SimpleJavaFileObject;

/** A source file, with what earlier attempts to compile it have shown that it needs. */
@Trusted
final class Source extends SimpleJavaFileObject {
  /** Empty for a stub. */
  final String path;
  /** The class that it was listed for; null for the job's own file. */
  final String binaryName;
  final Set<String> imports = new TreeSet<>();
  /** The positions of imports and annotations that name nothing known. */
  final Set<Integer> dropped = new HashSet<>();
  /** It turned out not to declare the class that it is named for. */
  boolean misfit;
  private String text;

  /** With no text, the file is read when it is needed. */
  Source(String path, String binaryName, String text) {
    super(URI.create("source:///"), Kind.SOURCE);
    this.path = path;
    this.binaryName = binaryName;
    this.text = text;
  }

  @Override
  public String getCharContent(boolean ignoreErrors) throws IOException {
    if (text == null) {
      text = new String(Files.readAllBytes(Path.of(path)), StandardCharsets.UTF_8);
      text = text.substring(text.startsWith("\uFEFF") ? 1 : 0).replace("\r\n", "\n").replace('\r', '\n');
    }
    return text;
  }

  /** javac derives the SourceFile attribute, and the name of a compact source file's class, from this. */
  @Override
  public String getName() {
    return path.isEmpty() ? binaryName.replace('.', '/') + ".java" : path;
  }

  @Override
  public URI toUri() {
    return new java.io.File(getName()).toURI();
  }

  @Override
  public boolean isNameCompatible(String simpleName, Kind kind) {
    return !simpleName.endsWith("-info") || path.endsWith(simpleName + kind.extension);
  }

  /** Makes plain blanks of the spaces that web pages leave, from here to the next literal or comment. */
  boolean blankSpaces(int from) {
    if (from >= text.length() || !isOddSpace(text.charAt(from)))
      return false;
    char[] all = text.toCharArray();
    for (int i = from; i < all.length && "\"'/".indexOf(all[i]) < 0; i++) {
      if (isOddSpace(all[i]))
        all[i] = ' ';
    }
    text = new String(all);
    return true;
  }

  /** Lets a comment hold a Windows path, in which javac sees the start of a Unicode escape. */
  boolean blankEscape(int position) {
    int at = text.lastIndexOf("\\u", position);
    if (at < 0)
      return false;
    String line = text.substring(text.lastIndexOf('\n', at) + 1, at);
    boolean inComment = line.matches("[^\"]*(\"[^\"]*\"[^\"]*)*//.*")
        || text.lastIndexOf("/*", at) > text.lastIndexOf("*/", at) && text.indexOf("*/", at) > 0;
    if (inComment)
      text = text.substring(0, at) + ' ' + text.substring(at + 1);
    return inComment;
  }

  private static boolean isOddSpace(char c) {
    return c != ' ' && (Character.isSpaceChar(c) || "\u200B\u200C\u200D\u2060\uFEFF".indexOf(c) >= 0);
  }
}
