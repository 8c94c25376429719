#include <csignal>

#include "cli/command.hpp"
#include "cli/heap.hpp"

int main(int argc, char** argv) {
  // A closed pipe or a file-size limit then fails the write, which is reported like any other.
  std::signal(SIGPIPE, SIG_IGN);
  std::signal(SIGXFSZ, SIG_IGN);
  jmm::cli::prepareAllocator();
  return jmm::cli::runCommand(argc, argv);
}
