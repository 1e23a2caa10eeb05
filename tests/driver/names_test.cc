#include "src/driver/names.h"

#include "src/base/line_diff.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::CompareNames;
using internal::NameMatch;

TEST(NamesTest, PaddingAndTheSpellingOfAnEllipsisDoNotMatter) {
  EXPECT_EQ(CompareNames("Word Wrap      ", " Word\u00a0Wrap", false), NameMatch::kExact);
  EXPECT_EQ(CompareNames("Save As…", "Save As...", false), NameMatch::kExact);
  EXPECT_EQ(CompareNames("Save As …", "Save As", false), NameMatch::kLoose);
  EXPECT_EQ(CompareNames("Name:", "Name", false), NameMatch::kLoose);
  EXPECT_EQ(CompareNames("...", "", false), NameMatch::kNone);
  EXPECT_EQ(CompareNames("Save", "save", true), NameMatch::kNone);
}

TEST(NamesTest, AMnemonicMarkDoesNotMatterExceptInData) {
  for (const char* marked : {"_Save", "Sa&ve", "Save(&S)", "Save (_S)..."}) {
    EXPECT_EQ(CompareNames(marked, "Save", true), NameMatch::kLoose) << marked;
    EXPECT_EQ(CompareNames("Save", marked, true), NameMatch::kLoose) << marked;
  }
  EXPECT_EQ(CompareNames("Cut & Paste", "Cut && &Paste", true), NameMatch::kLoose);
  EXPECT_EQ(CompareNames("file_1", "file1", false), NameMatch::kNone);
}

TEST(LineDiffTest, ShowsEachChangeWithItsContext) {
  const auto lines = [](const char* text) { return internal::Split(text, ' '); };
  EXPECT_THAT(internal::DiffLines(lines("a b c d e f g h"), lines("a B c d e f h i"), 1),
              ElementsAre("  a", "- b", "+ B", "  c", "...", "  f", "- g", "  h", "+ i"));
  EXPECT_THAT(internal::DiffLines(lines("a b"), lines("a b"), 1), IsEmpty());
  EXPECT_THAT(internal::DiffLines({}, std::vector<std::string>(500, "x"), 1), SizeIs(500));
}

}  // namespace
}  // namespace panecheck::test
