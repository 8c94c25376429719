// The race is at the user's lines, and none is reported in the thread-safe map.
class RaceOnAList {
  public static void main(String[] args) throws Exception {
    List<Integer> list = new ArrayList<>(List.of(0));
    Map<Integer, Integer> map = new ConcurrentHashMap<>();
    new Thread(() -> list.set(0, map.put(1, 1))).start();
    map.get(1);
    list.get(0);
  }
}

//= holds
//= normal: ends normally
//= race: list.elementData[0] 6 8
