package jmmcheck.javac;

import java.io.*;
import java.nio.file.Path;
import java.util.*;

/** One file to compile; JavacJob in javac.hpp explains the parts. */
final class Job {
  String path;
  String text;
  String packageName;
  final List<Path> roots = new ArrayList<>();
  final List<Path> libraries = new ArrayList<>();
  final Map<String, String> edited = new HashMap<>();
  final Map<String, String> stubs = new HashMap<>();
  final Set<String> inferred = new HashSet<>();
  String additionOwner;
  String addition;

  Job(InputStream in) throws IOException {
    for (String kind = Main.read(in); !kind.equals("end"); kind = Main.read(in)) {
      String first = Main.read(in);
      switch (kind) {
        case "file" -> {
          path = first;
          text = Main.read(in);
          packageName = Main.read(in);
        }
        case "root" -> roots.add(Path.of(first));
        case "library" -> libraries.add(Path.of(first));
        case "edited" -> edited.put(first, Main.read(in));
        case "stub" -> stubs.put(first, Main.read(in));
        case "infer" -> inferred.add(first);
        case "add" -> {
          additionOwner = first;
          addition = Main.read(in);
        }
        default -> throw new IOException("the job is damaged");
      }
    }
  }
}
