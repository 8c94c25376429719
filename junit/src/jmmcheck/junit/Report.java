package jmmcheck.junit;

import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.SAXException;

/** What jmmcheck says of one test. {@code line} is 0 if it names no place. */
record Report(Verdict verdict, String summary, String text, String file, int line) {
  enum Verdict {
    HOLDS,
    VIOLATED,
    INCOMPLETE,
    NOT_CHECKED
  }

  /** From the program's exit status, its XML report and its standard error. */
  static Report of(int status, Path xml, String errors) throws IOException {
    Verdict verdict =
        switch (status) {
          case 0 -> Verdict.HOLDS;
          case 1 -> Verdict.VIOLATED;
          case 3 -> Verdict.INCOMPLETE;
          default -> Verdict.NOT_CHECKED;
        };
    Element test = Files.size(xml) > 0 ? first(parse(xml), "testcase") : null;
    if (test == null) return new Report(Verdict.NOT_CHECKED, "it exited with " + status, errors, "", 0);
    Element body = first(test, "*");
    String line = test.getAttribute("line");
    return new Report(
        verdict,
        body.getAttribute("message"),
        body.getTextContent(),
        test.getAttribute("file"),
        line.isEmpty() ? 0 : Integer.parseInt(line));
  }

  private static Element parse(Path xml) throws IOException {
    try {
      return DocumentBuilderFactory.newDefaultInstance().newDocumentBuilder().parse(xml.toFile()).getDocumentElement();
    } catch (ParserConfigurationException | SAXException error) {
      throw new IOException("jmmcheck's report cannot be read", error);
    }
  }

  private static Element first(Element parent, String name) {
    NodeList all = parent.getElementsByTagName(name);
    return (Element) all.item(0);
  }

  /** A stack trace that an IDE follows to the place, and that ends in the test. */
  StackTraceElement[] framesIn(Method test, List<String> sourceFolders) {
    Class<?> owner = test.getDeclaringClass();
    String ownFile = owner.getNestHost().getSimpleName() + ".java";
    String name = line > 0 ? Path.of(file).getFileName().toString() : ownFile;
    if (name.equals(ownFile)) {
      return new StackTraceElement[] {new StackTraceElement(owner.getName(), test.getName(), name, line > 0 ? line : -1)};
    }
    return new StackTraceElement[] {
      new StackTraceElement(classOfFile(sourceFolders), "<violation>", name, line),
      new StackTraceElement(owner.getName(), test.getName(), ownFile, -1)
    };
  }

  private String classOfFile(List<String> sourceFolders) {
    Path path = Path.of(file).normalize();
    Path inPackage = path.getFileName();
    for (String folder : sourceFolders) {
      Path root = Path.of(folder).normalize();
      if (path.startsWith(root)) inPackage = root.relativize(path);
    }
    return inPackage.toString().replaceFirst("\\.\\w+$", "").replace('/', '.');
  }
}
