import java.math.*;
import java.nio.*;
import java.nio.charset.*;
import java.text.*;
import java.time.*;
import java.time.format.*;
import java.time.temporal.*;
import java.util.*;
import java.util.regex.*;
import java.util.stream.*;

class Containers {
  public static void main(String[] args) {
    Map<Long, Integer> colliding = new HashMap<>();
    for (long i = 0; i < 20; i++) colliding.put(i << 32 | i, (int) i);
    Show.all(colliding.values(), new TreeMap<>(colliding).tailMap(1L << 36), new LinkedHashSet<>(List.of(3, 1, 2)));
    List<Integer> list = new ArrayList<>(colliding.values());
    Collections.shuffle(list, new Random(4));
    Show.all(list, new PriorityQueue<>(list).poll(), new ArrayDeque<>(list).peekLast(), BitSet.valueOf(new long[] {77}));
    Show.action(() -> list.forEach(list::remove));
    Show.action(() -> List.of(1).add(2));
    int[] numbers = new SplittableRandom(1).ints(70, 0, 99).toArray();
    Arrays.sort(numbers);
    Show.all(numbers, Arrays.hashCode(numbers), Arrays.mismatch(numbers, Arrays.copyOf(numbers, 50)));
    Show.all(new WeakHashMap<>(Map.of("a", 1)), new IdentityHashMap<>(Map.of("a", 1)), new Stack<>().empty());
    Show.all(UUID.nameUUIDFromBytes(new byte[3]), UUID.randomUUID().version(), Base64.getEncoder().encodeToString(new byte[4]));
  }
}

class Streams {
  public static void main(String[] args) {
    Show.all(Stream.of("a", "bb", "cc").collect(Collectors.groupingBy(String::length, TreeMap::new, Collectors.joining())));
    Show.all(IntStream.range(0, 9).flatMap(i -> IntStream.of(i, -i)).distinct().sorted().skip(2).summaryStatistics());
    Show.all(Stream.iterate(1, i -> 2 * i).takeWhile(i -> i < 99).toList(), DoubleStream.of(0.1, 0.2, 0.3).sum());
  }
}

class Text {
  public static void main(String[] args) {
    Show.all(String.format("%5d|%-6s|%08.3f|%,d|%x|%e|%c|%b%n", 1, "a", Math.PI, 1234567, -1, 1e-5, 'x', null));
    Show.all(1.0 / 3, 1e21f, Double.MIN_VALUE, Double.parseDouble("1.25e-3"), Double.toHexString(0.1), Long.toUnsignedString(-1));
    Show.all("stra\u00dfe".toUpperCase(), "\ud83d\ude00".codePointAt(0), Character.getType('\u4e00'), " a ".strip().repeat(2));
    Show.all("\u00e9".getBytes(StandardCharsets.UTF_16), "\u20ac".getBytes(Charset.forName("windows-1252")));
    Show.all(Normalizer.normalize("\u00e9", Normalizer.Form.NFD).length(), MessageFormat.format("{0} of {1}", 1000, "a"));
    Matcher matcher = Pattern.compile("(?<word>\\p{L}+?)(\\d{2,})\\b", Pattern.CASE_INSENSITIVE).matcher("ab12 c3 d456");
    Show.all(matcher.replaceAll("$2${word}"), "a,b,,".split(","), new StringTokenizer("a b").countTokens());
    Scanner scanner = new Scanner("12 3.5 x");
    Show.all(scanner.nextInt(), scanner.nextDouble(), scanner.next());
  }
}

class Locales {
  public static void main(String[] args) {
    Show.all(Locale.getDefault(), String.format(Locale.GERMANY, "%,.2f", 1234.5), "I".toLowerCase(Locale.forLanguageTag("tr")).equals("i"));
    Show.all(NumberFormat.getCurrencyInstance(Locale.US).format(12.5), new DecimalFormat("#,##0.0").format(1e4));
    Show.all(Currency.getInstance(Locale.JAPAN), Locale.FRANCE.getDisplayCountry(Locale.GERMAN));
    Show.all(LocalDate.of(2024, 2, 29).format(DateTimeFormatter.ofPattern("EEEE d MMMM", Locale.ITALY)).length());
  }
}

class Words {
  public static void main(String[] args) {
    BreakIterator words = BreakIterator.getWordInstance();
    words.setText("two words");
    Show.all(words.next(), words.next(), Collator.getInstance().compare("a", "B"));
  }
}

class Times {
  public static void main(String[] args) throws Exception {
    ZonedDateTime time = LocalDateTime.of(2024, 3, 31, 1, 30).atZone(ZoneId.of("Europe/Paris"));
    Show.all(time.plusHours(1), time.withZoneSameInstant(ZoneId.of("Asia/Tokyo")), ZoneId.systemDefault());
    Show.all(Duration.parse("PT90M"), Period.between(LocalDate.EPOCH, time.toLocalDate()), time.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
    Show.all(new Date(0), new SimpleDateFormat("yyyy-MM-dd HH:mm zzz").parse("2020-02-03 04:05 UTC").getTime());
    Show.all(new GregorianCalendar(2020, 1, 29).get(Calendar.DAY_OF_WEEK), TimeZone.getTimeZone("America/Lima").getRawOffset());
  }
}

class Numbers {
  public static void main(String[] args) {
    Show.all(BigInteger.TWO.pow(200).mod(BigInteger.valueOf(1_000_003)), new BigInteger("123456789012345678901234567890").sqrt());
    Show.all(BigDecimal.ONE.divide(new BigDecimal("7"), MathContext.DECIMAL128), new BigDecimal(0.1).setScale(20, RoundingMode.UP));
    Show.message(() -> Math.addExact(Integer.MAX_VALUE, 1));
    Show.all(Math.floorMod(-7, 3), Math.round(-2.5), Math.sqrt(2), Math.pow(2, 10), Math.fma(2.0, 3, 4), Math.rint(2.5));
    Show.all(StrictMath.exp(1), StrictMath.cbrt(5), StrictMath.pow(1.1, 2.2), new Random(1).nextGaussian());
  }
}

class Buffers {
  public static void main(String[] args) {
    ByteBuffer buffer = ByteBuffer.allocate(24).putInt(1).putLong(-2).order(ByteOrder.LITTLE_ENDIAN).putDouble(0.5);
    Show.all(buffer.array(), buffer.flip().getShort(2), buffer.asIntBuffer().get(1), buffer.slice(1, 9).getLong(), buffer.hashCode());
    int[] into = new int[4];
    buffer.order(ByteOrder.BIG_ENDIAN).asIntBuffer().get(into);
    Show.all(into, buffer.compareTo(ByteBuffer.wrap(new byte[20])), StandardCharsets.UTF_8.encode(CharBuffer.wrap("\u00e9")).limit());
    Show.action(() -> buffer.asReadOnlyBuffer().put((byte) 1));
    Show.action(() -> buffer.getLong(19));
  }
}

class Digests {
  public static void main(String[] args) throws Exception {
    Show.all(HexFormat.of().formatHex(java.security.MessageDigest.getInstance("SHA-256").digest(new byte[1])));
    java.util.zip.CRC32 sum = new java.util.zip.CRC32();
    sum.update(new byte[] {1, 2, 3});
    sum.update(4);
    Show.all(sum.getValue(), new java.net.URI("http://example.org/a/../b?c").normalize(), java.nio.file.Path.of("a/b").getParent());
  }
}

class Secrets {
  public static void main(String[] args) {
    Show.all(new java.security.SecureRandom().nextInt(1), java.util.random.RandomGenerator.getDefault().nextInt(1));
  }
}
