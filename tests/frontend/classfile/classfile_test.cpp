#include <gmock/gmock.h>

#include <filesystem>

#include "core/process/workspace.hpp"
#include "core/result/errors.hpp"
#include "frontend/classfile/class_path.hpp"
#include "frontend/classfile/names.hpp"

namespace jmm::classfile {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

auto refuses(const std::string& part) { return ::testing::ThrowsMessage<InputError>(HasSubstr(part)); }

class Files : public ::testing::Test {
 protected:
  [[nodiscard]] std::string bytesOfRunnable() const {
    return std::string(jdk_->read("java.base", "java/lang/Runnable.class").value().data);
  }
  /// Runnable's class file as that of "some/pack/Runnable".
  [[nodiscard]] std::string renamed() const {
    std::string bytes = bytesOfRunnable();
    return bytes.replace(bytes.find("java/lang/Runnable"), 9, "some/pack");
  }
  /// Packs the folder "in", whose manifest has these lines.
  std::string pack(const std::string& name, const std::string& manifest = "") {
    const Exit exit = folder_.run({{jdk_->home() + "/bin/jar", "cfm", folder_.path(name),
                                    folder_.write("manifest", manifest), "-C", folder_.path("in"), "."},
                                   120});
    EXPECT_TRUE(exit.succeeded()) << exit.describe();
    return folder_.path(name);
  }

  JdkPtr jdk_ = Jdk::open(std::nullopt);
  Workspace folder_;
};

TEST(Names, DescriptorsAreCheckedWhole) {
  for (const char* good : {"I", "[[J", "La/B;"}) EXPECT_TRUE(isFieldDescriptor(good)) << good;
  for (const char* bad : {"", "V", "[", "[V", "L;", "La", "II", "L[I;"})
    EXPECT_FALSE(isFieldDescriptor(bad)) << bad;
  EXPECT_FALSE(isFieldDescriptor(std::string(256, '[') + "I"));
  for (const char* bad : {"", "(", "()", "(V)V", "()VV", "(La)V"})
    EXPECT_FALSE(isMethodDescriptor(bad)) << bad;
  EXPECT_THAT(parametersOf("(I[La);J)V"), ElementsAre("I", "[La);", "J"));
  EXPECT_EQ(resultOf("(La);)[I"), "[I");
}

TEST(Names, TextIsReadInBothFormsOfUtf8) {
  EXPECT_EQ(toUtf16("\xC0\x80\xED\xA0\xBD\xED\xB8\x80"), std::u16string(u"\0\U0001F600", 3));
  EXPECT_EQ(toUtf16("\xF0\x9F\x98\x80\xE2\x82"), u"\U0001F600\uFFFD");
  EXPECT_EQ(toUtf8(std::u16string{u'\u00E9', 0xD83D}), "\xC3\xA9?");
}

TEST_F(Files, OfTheJdkAreFoundByTheirPackage) {
  const ClassPath path(jdk_, {});
  const ClassFilePtr file = path.find("java/sql/Date").file;
  ASSERT_TRUE(file);
  EXPECT_EQ(file->super, "java/util/Date");
  EXPECT_EQ(jdk_->moduleOf("java/sql"), "java.sql");
  EXPECT_FALSE(path.find("java/lang/Absent").file);
}

TEST_F(Files, ThatAreCutShortOrTooLongAreRefused) {
  const std::string bytes = bytesOfRunnable();
  for (std::size_t size = 0; size < bytes.size(); ++size)
    EXPECT_THROW(ClassFile(Bytes::of(bytes.substr(0, size)), "cut"), InputError) << size;
  EXPECT_THAT([&] { ClassFile(Bytes::of(bytes + 'x'), "long"); }, refuses("bytes follow its end"));
}

TEST_F(Files, InTheWrongPlaceOrForALaterJdkAreRefused) {
  std::string later = renamed();
  later[7] = 99;
  folder_.write("in/some/pack/Runnable.class", later);
  folder_.write("in/Other.class", renamed());
  const ClassPath path(jdk_, {folder_.path("in")});
  EXPECT_THAT([&] { return path.find("some/pack/Runnable"); }, refuses("for Java 55"));
  EXPECT_THAT([&] { return path.find("Other"); }, refuses("wrong folder"));
  EXPECT_THAT([&] { ClassPath(jdk_, {folder_.path("absent.jar")}); }, refuses("no such jar or folder"));
}

TEST_F(Files, OutsideAFolderAreNotSeen) {
  const std::string outside = folder_.write("outside", "text");
  folder_.write("in/inside", "text");
  const ContainerPtr in = openContainer(folder_.path("in"));
  EXPECT_TRUE(in->read("inside"));
  for (const std::string& name : {outside, std::string("../outside"), std::string("a/../../outside")})
    EXPECT_FALSE(in->read(name)) << name;
}

TEST_F(Files, InJarsFollowWildcardsManifestsAndReleases) {
  folder_.write("in/some/pack/Runnable.class", renamed());
  folder_.write("in/word", "old");
  folder_.write("in/META-INF/versions/11/word", "new");
  std::filesystem::create_directory(folder_.path("lib"));
  pack("other.jar");
  pack("lib/first.jar", "Multi-Release: true\nClass-Path: absent.jar ../other.jar\n");
  const ClassPath path(jdk_, {folder_.path("lib/*")});
  EXPECT_EQ(path.find("some/pack/Runnable").origin, Origin::Library);
  std::vector<std::string> words;
  for (const Bytes& bytes : path.resources("word")) words.emplace_back(bytes.data);
  EXPECT_THAT(words, ElementsAre("new", "old"));
}

TEST_F(Files, InADamagedJarAreWholeOrRefused) {
  folder_.write("in/file", bytesOfRunnable());
  const std::string bytes(readBytes(pack("good.jar")).data);
  std::size_t refused = 0;
  for (std::size_t at = 0; at < bytes.size(); ++at) {
    std::string damaged = bytes;
    damaged[at] = static_cast<char>(damaged[at] ^ 0x14);
    try {
      const auto read = openContainer(folder_.write("damaged.jar", damaged))->read("file");
      EXPECT_TRUE(!read || read->data == bytesOfRunnable()) << at;
    } catch (const InputError&) {
      ++refused;
    }
  }
  EXPECT_GT(refused, bytes.size() / 4);
}

TEST_F(Files, ThatAreNoSupportedJdkAreRefused) {
  const auto open = [&] { Jdk::open(folder_.path("jdk")); };
  EXPECT_THAT(open, refuses("not a JDK"));
  folder_.write("jdk/release", "JAVA_VERSION=\"11.0.2\"\n");
  EXPECT_THAT(open, refuses("JDK 11.0.2 is not supported"));
  folder_.write("jdk/release", "JAVA_VERSION=\"17\"\n");
  EXPECT_THAT(open, refuses("cannot read the JDK's classes"));
  folder_.write("jdk/lib/modules", "some text");
  EXPECT_THAT(open, refuses("not a JDK's image"));
  folder_.write("jdk/lib/modules", "\xDA\xDA\xFE\xCA");
  EXPECT_THAT(open, refuses("damaged"));
}

}  // namespace
}  // namespace jmm::classfile
