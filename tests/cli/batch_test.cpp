#include "cli/batch.hpp"

#include <gtest/gtest.h>

#include <atomic>
#include <future>

#include "core/result/errors.hpp"

namespace jmm::cli {
namespace {

TEST(Batch, DeliversInOrderAndKeepsFewAnswersWaiting) {
  constexpr std::size_t kFiles = 3000;
  std::atomic<std::size_t> loaded = 0;
  std::promise<void> othersAreAhead;
  std::vector<std::string> expected;
  for (std::size_t file = 0; file < kFiles; ++file) {
    for (std::size_t test = 0; test < (file + 1) % 3; ++test)
      expected.push_back(std::to_string(file * 3 + test));
  }

  std::vector<std::string> delivered;
  Batch batch{kFiles, 4};
  batch.load = [&](std::size_t file) {
    ++loaded;
    if (file == 100) othersAreAhead.set_value();
    std::vector<Task> tasks;
    for (std::size_t test = 0; test < (file + 1) % 3; ++test) {
      tasks.emplace_back([&, file, test] {
        if (file == 0) othersAreAhead.get_future().wait();
        return Answer{Status::Holds, std::to_string(file * 3 + test)};
      });
    }
    return tasks;
  };
  batch.deliver = [&](const Answer& answer) {
    EXPECT_LT(loaded, std::stoul(answer.output) / 3 + 1000);
    delivered.push_back(answer.output);
  };
  Console console;
  runBatch(batch, console);
  EXPECT_EQ(delivered, expected);
}

TEST(Batch, StopsWhenAnAnswerCannotBeDelivered) {
  std::atomic<std::size_t> loaded = 0;
  Batch batch{100'000, 3};
  batch.load = [&](std::size_t /*file*/) {
    ++loaded;
    return std::vector<Task>{[] { return Answer(); }};
  };
  batch.deliver = [](const Answer& /*answer*/) { throw InputError("output", "closed"); };
  Console console;
  EXPECT_THROW(runBatch(batch, console), InputError);
  EXPECT_LT(loaded, 1000U);
}

}  // namespace
}  // namespace jmm::cli
