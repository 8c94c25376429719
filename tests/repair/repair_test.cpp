#include "repair/repair.hpp"

#include <fmt/format.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>

#include "cli/examiner.hpp"

namespace jmm::repair {
namespace {

namespace fs = std::filesystem;
using Strings = std::vector<std::string>;

/// Works in a folder of its own, as a user would, and applies every repair with git.
class Fix : public testing::Test {
 protected:
  void SetUp() override {
    std::string pattern = fs::temp_directory_path() / "jmmcheck-repair-XXXXXX";
    folder_ = mkdtemp(pattern.data());
    fs::current_path(folder_);
  }

  void TearDown() override {
    fs::current_path(home_);
    fs::remove_all(folder_);
  }

  static void write(const fs::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
  }
  static std::string example(const std::string& name) {
    return readSource(JMMCHECK_SOURCE_DIR "/examples/" + name)->bytes;
  }

  /// Gives the repairs' descriptions. Each must apply and hold; `repaired` gets what it makes of `edited`.
  Strings fix(const std::string& file, const std::string& source, const std::string& edited = "") {
    write(file, source);
    engine::Loader loader(options, {});
    const engine::Request request{models, [](const std::string& name) { return checker::loadModel(name); }};
    const auto load = [&] { return loader.source({file}, {}).at(0); };
    const engine::Case test = load();
    const TestResult found = engine::check(test, options, request).result;
    Examiner examiner = cli::examinerFor(test, found, options, request);
    if (infersSharing) examiner.sharing = nullptr;
    advice = findRepairs(found, examiner, {});
    Strings descriptions;
    repaired.clear();
    for (const Repair& repair : advice.repairs) {
      SCOPED_TRACE(repair.diff);
      descriptions.push_back(repair.description);
      write("repair.diff", repair.diff);
      EXPECT_EQ(std::system("git apply --whitespace=nowarn repair.diff"), 0);
      repaired.push_back(readSource(edited.empty() ? file : edited)->bytes);
      for (const ModelResult& result : engine::check(load(), options, request).result.models)
        EXPECT_EQ(result.verdict, Verdict::Holds) << result.model;
      EXPECT_EQ(std::system("git apply --whitespace=nowarn --reverse repair.diff"), 0);
    }
    return descriptions;
  }

  [[nodiscard]] bool says(std::string_view words) const { return remarks().find(words) != std::string::npos; }

  [[nodiscard]] std::string remarks() const {
    std::string text;
    for (const std::string& remark : advice.remarks) text += remark + '\n';
    for (const Repair& repair : advice.repairs) text += repair.description + '\n';
    return text;
  }

  Strings models{"sc", "tso", "arm", "jmm"};
  engine::Settings options{.engine = Engine::Solver};
  bool infersSharing = false;
  Advice advice;
  Strings repaired;

 private:
  fs::path home_ = fs::current_path();
  fs::path folder_;
};

TEST_F(Fix, OffersFinalAndThenVolatileForDoubleCheckedLocking) {
  Strings found = fix("dcl.mj", example("dcl.mj"));
  found.resize(2);
  EXPECT_EQ(found, (Strings{"make Config.port final", "make config volatile"}));
}

TEST_F(Fix, RepairsTheCourse) {
  const std::pair<const char*, const char*> cheapest[] = {
      {"01_store_buffering.mj", "make x and y volatile"},
      {"02_message_passing.mj", "make ready volatile"},
      {"06_stop_flag.mj", "make running volatile"},
      {"07_peterson.mj", "make aWants, bWants and waiter volatile"},
      {"08_final_fields.mj", "make Point.x final"},
  };
  for (const auto& [name, repair] : cheapest) EXPECT_EQ(fix(name, example(name)).at(0), repair);
}

TEST_F(Fix, NeedsOnlyNamesAndLinesFromAnEngine) {
  infersSharing = true;
  EXPECT_EQ(fix("a.mj", example("02_message_passing.mj")).at(0), "make ready volatile");
  EXPECT_EQ(fix("dcl.mj", example("dcl.mj")).at(0), "make Config.port final");
  options.engine.reset();
  EXPECT_EQ(fix("Tickets.java", example("Tickets.java")).at(0), "make take() synchronized");
}

TEST_F(Fix, ChoosesTheWeakestFences) {
  EXPECT_EQ(fix("a.mj", example("02_message_passing.mj")).at(1),
            "add storeStoreFence() before line 8 and loadLoadFence() before line 13");
  EXPECT_EQ(fix("a.mj", example("01_store_buffering.mj")).at(1),
            "add fullFence() before line 8 and fullFence() before line 13");
}

TEST_F(Fix, SaysThatVolatileIsNotEnoughForACounter) {
  fix("a.mj", "int n;\nthread a { n++; }\nthread b { int r = n++; }\nassert n == 2;\n");
  EXPECT_TRUE(says("volatile is not enough"));
  EXPECT_EQ(repaired,
            Strings{"final Object guard = new Object();\nint n;\nthread a { synchronized (guard) { n++; } }\n"
                    "thread b { int r; synchronized (guard) { r = n++; } }\nassert n == 2;\n"});
}

TEST_F(Fix, ReadsAFieldOnce) {
  fix("a.mj", R"(int hash;
int get() {
  if (hash == 0) hash = 7;
  return hash;
}
thread a { assert get() == 7; }
thread b { assert get() == 7; }
)");
  EXPECT_EQ(advice.repairs.at(1).diff, R"(--- a/a.mj
+++ b/a.mj
@@ -1,7 +1,8 @@
 int hash;
 int get() {
-  if (hash == 0) hash = 7;
-  return hash;
+  int hashCopy = hash;
+  if (hashCopy == 0) hash = hashCopy = 7;
+  return hashCopy;
 }
 thread a { assert get() == 7; }
 thread b { assert get() == 7; }
)");
}

TEST_F(Fix, NeverTradesAFailureForANewOutcome) {
  // A copy of `box` would end the exception, but would also miss what replace() does.
  fix("a.mj", R"(class Box { final int v; Box(int v) { this.v = v; } }
volatile Box box = new Box(1);
void replace() { box = new Box(2); }
int use() { if (box == null) return 0; replace(); return box.v; }
thread a { int r = use(); }
thread b { box = null; })");
  EXPECT_FALSE(advice.repairs.empty());
  EXPECT_FALSE(says("once"));
}

TEST_F(Fix, KeepsTheBytesOfAFileAsItWasSaved) {
  const auto saved = [](const char* declaration) {
    return fmt::format(
        "\xEF\xBB\xBF/* \xD6\xD0\xCE\x40 \xE9 */\xC2\xA0{}\r\nthread a {{ while (!stop) {{}} }}\r\nthread b "
        "{{ stop = true; }}",
        declaration);
  };
  fix("my \"file\".mj", saved("boolean idle, stop;"));
  EXPECT_EQ(repaired, Strings{saved("boolean idle; volatile boolean stop;")});

  fix("b.mj", "thread a { while (!stop) {} }\r\nthread b { stop = true; }\r\n\tboolean stop, idle;");
  EXPECT_EQ(repaired, Strings{"thread a { while (!stop) {} }\r\nthread b { stop = true; }\r\n\tvolatile "
                              "boolean stop;\r\n\tboolean idle;"});
}

TEST_F(Fix, EditsAClassInAnotherFile) {
  write("Flag.java", "class Flag {\n  boolean up;\n}\n");
  fix("a.mj",
      "final Flag flag = new Flag();\nthread a { while (!flag.up) {} }\nthread b { flag.up = true; }\n",
      "Flag.java");
  EXPECT_EQ(repaired, Strings{"class Flag {\n  volatile boolean up;\n}\n"});
}

TEST_F(Fix, OffersOnlyWhatJavacAccepts) {
  const std::pair<const char*, bool> boxes[] = {
      {"int v; Box() { v = 1; }", true},
      {"int v = 1;", true},
      {"int v; Box() { this(1); } Box(int v) { this.v = v; }", true},
      {"int v; Box() { v = 1; } Box(int unused) {}", false},
      {"int v; Box() { v = 1; } void neverCalled() { v = 2; }", false},
      {"int v; Box() { if (hashCode0() == 0) v = 1; } int hashCode0() { return 0; }", false},
      {"int v; Box() { v = v + 1; }", false},
  };
  models = {"jmm"};
  int count = 0;
  for (const auto& [members, canBeFinal] : boxes) {
    SCOPED_TRACE(members);
    fix("Main.java", fmt::format(R"(class Main {{
  static class Box {{ {} }}
  static Box box;
  public static void main(String[] args) {{
    new Thread(() -> box = new Box()).start();
    Box seen = box;
    if (seen != null) assert seen.v == 1;
  }}
}})",
                                 members));
    EXPECT_EQ(says("Box.v final"), canBeFinal);
    EXPECT_TRUE(says("Main.box volatile"));
    for (const std::string& source : repaired) {
      ++count;
      write(fmt::format("Repaired{}.java", count), fmt::format("package repaired{}; {}", count, source));
    }
  }
  EXPECT_EQ(std::system("javac -d classes Repaired*.java"), 0);
}

TEST_F(Fix, SaysWhyThereIsNoRepair) {
  const std::pair<std::string, const char*> cases[] = {
      {example("dcl_volatile.mj"), "nothing to repair"},
      {"volatile boolean go;\nthread a { while (!go) {} }\nthread b { go = true; go = false; }",
       "No repair was found"},
      {"boolean stop;\nthread a { int n = 0; while (!stop) n++; }\nthread b { stop = true; }",
       "If you make stop volatile, no violation is found, but"},
      {"int n;\nvoid add() { for (int i = 0; i < 1000; i++) n++; }\nthread a { add(); assert n >= 1000; "
       "}\nthread b { int r = n; }",
       "checked shrunk"},
  };
  for (const auto& [source, remark] : cases) {
    EXPECT_EQ(fix("a.mj", source), Strings{});
    EXPECT_TRUE(says(remark)) << remarks();
  }
}

TEST_F(Fix, RemovesARaceOnlyIfAskedTo) {
  const std::string source = example("08_final_fields_fixed.mj");
  EXPECT_EQ(fix("a.mj", source), Strings{});
  options.failOnRace = true;
  EXPECT_EQ(fix("a.mj", source).at(0), "make shared volatile");
}

}  // namespace
}  // namespace jmm::repair
