import java.io.*;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.*;

/** Keeps System.exit from ending the harness, by pointing a class file's references to it elsewhere. */
final class Exits {
  private static final int UTF8 = 1;
  private static final int CLASS = 7;
  private static final int METHOD = 10;

  public static final class StandIn {
    public static void exit(int status) {
      Family.ofCurrentThread().exit(status);
    }
  }

  static byte[] redirect(byte[] file) throws IOException {
    ByteBuffer bytes = ByteBuffer.wrap(file.clone());
    int count = bytes.getChar(8);
    // Where each entry of the constant pool starts (JVMS 4.4).
    int[] starts = new int[count];
    int end = 10;
    for (int i = 1; i < count; i++) {
      starts[i] = end;
      int tag = file[end];
      if (tag == 5 || tag == 6)
        i++;
      end += switch (tag) {
        case UTF8 -> 3 + bytes.getChar(end + 1);
        case CLASS, 8, 16, 19, 20 -> 3;
        case 15 -> 4;
        case 5, 6 -> 9;
        default -> 5;
      };
    }
    boolean found = false;
    for (int start : starts) {
            if (start == 0 || file[start] != METHOD)
              continue;
            if (nameAt(bytes, starts, start + 1).equals("java/lang/System")
                && nameAt(bytes, starts, start + 3).equals("exit")) {
              bytes.putChar(start + 1, (char) (count + 1));
              found = true;
            }
          }
          if (!found)
            return file;
          bytes.putChar(8, (char) (count + 2));
          ByteArrayOutputStream patched = new ByteArrayOutputStream();
          DataOutputStream out = new DataOutputStream(patched);
          out.write(bytes.array(), 0, end);
          out.writeByte(UTF8);
          out.writeUTF(StandIn.class.getName());
          out.writeByte(CLASS);
          out.writeShort(count);
          out.write(file, end, file.length - end);
          return patched.toByteArray();
      }

      /** The name in the Class or NameAndType entry whose index is at this offset. */
      private static String nameAt(ByteBuffer bytes, int[] starts, int offset) {
        int text = starts[bytes.getChar(starts[bytes.getChar(offset)] + 1)];
        return new String(bytes.array(), text + 3, bytes.getChar(text + 1), StandardCharsets.UTF_8);
      }
    }
