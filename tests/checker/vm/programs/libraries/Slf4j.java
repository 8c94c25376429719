// Logging goes into the outcome.
class Slf4j {
  public static void main(String[] args) throws Exception {
    org.slf4j.LoggerFactory.getLogger(Slf4j.class).info("{} of {}", 1, 2);
  }
}

//= holds
//= normal: main prints "[main] INFO Slf4j - 1 of 2"
