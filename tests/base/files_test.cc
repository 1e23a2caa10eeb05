#include "src/base/files.h"

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/text_file.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using namespace std::string_literals;  // NOLINT(google-build-using-namespace)

TEST(FilesTest, WritingReplacesAFileAndLeavesNoDraft) {
  const TempFolder folder;
  folder.Write("a/b.txt", "old");
  folder.Write("a/b.txt", "new");
  EXPECT_EQ(folder.Read("a/b.txt"), "new");
  EXPECT_THAT(folder.Files(), ElementsAre("a/b.txt"));
}

TEST(FilesTest, AReadOnlyFileIsNotReplacedEvenByRoot) {
  const TempFolder folder;
  std::filesystem::permissions(folder.Write("f", "old"), std::filesystem::perms::owner_read);
  EXPECT_THAT(internal::WriteFile(folder / "f", "new"), IsError("read-only"));
  EXPECT_EQ(folder.Read("f"), "old");
}

TEST(FilesTest, ReadingStopsAtTheLimit) {
  EXPECT_THAT(internal::ReadFile("/dev/zero", 1 << 20).status(), IsError("limit of 1 MiB"));
}

TEST(FilesTest, InsideFollowsLinks) {
  const TempFolder folder;
  folder.Write("in/file", "");
  std::filesystem::create_directory_symlink("..", folder / "in/up");
  EXPECT_TRUE(internal::IsInside(folder / "in/new/file", folder / "in"));
  EXPECT_FALSE(internal::IsInside(folder / "in/up/file", folder / "in"));
  EXPECT_FALSE(internal::IsInside(folder / "inside", folder / "in"));
}

TEST(TextFileTest, EveryCommonEncodingReadsLikeACleanFile) {
  for (const std::string& bytes :
       {"é\n😀\n"s, "\xEF\xBB\xBFé\r\n😀\r\n"s, "é\r😀\r"s,
        "\xFF\xFE\xE9\0\r\0\n\0\x3D\xD8\0\xDE\n\0"s, "\xFE\xFF\0\xE9\0\n\xD8\x3D\xDE\0\0\n"s}) {
    EXPECT_EQ(internal::DecodeTextFile(bytes, "f").value_or("failed"), "é\n😀\n");
  }
  EXPECT_THAT(internal::DecodeTextFile("ok\ncaf\xE9\n", "f").status(), IsError("f:2 is not UTF-8"));
}

TEST(JsonTest, ErrorsNameThePlaceAndDeepNestsAreRefused) {
  const TempFolder folder;
  EXPECT_THAT(internal::ReadJsonFile(folder.Write("a", "{\n\"a\": }")).status(), IsError("line 2"));
  EXPECT_THAT(internal::ReadJsonFile(folder.Write("b", std::string(1 << 20, '['))).status(),
              IsError("deeper than 100"));
}

TEST(TextTest, QuotingLeavesNothingThatATerminalWouldObey) {
  EXPECT_EQ(internal::Quote("a\"b\n\x1b[0m\xff é"), R"("a\"b\n\x1b[0m\xff é")");
  EXPECT_EQ(internal::Quote("ééé", 2), "\"éé...\"");
  EXPECT_EQ(internal::ShellWord("it's $x"), R"('it'\''s $x')");
}

TEST(TextTest, MalformedUtf8IsRefused) {
  for (const char* text : {"\xC0\x80", "\xED\xA0\x80", "\xF4\x90\x80\x80", "\xE2\x82", "\x80"}) {
    EXPECT_FALSE(internal::DecodeUtf8(text)) << internal::Quote(text);
  }
}

}  // namespace
}  // namespace panecheck::test
