#include "src/base/text.h"

#include "src/base/url.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

TEST(FoldCaseTest, CapitalsAndSmallLettersOfAnyAlphabetAreEqual) {
  using internal::FoldCase;
  EXPECT_EQ(FoldCase("ΈΞΟΔΟΣ"), FoldCase("έξοδος"));
  EXPECT_EQ(FoldCase("ȘTERGEȚI"), FoldCase("ștergeți"));
  EXPECT_EQ(FoldCase("DOĞRU ŞEY"), FoldCase("doğru şey"));
  EXPECT_EQ(FoldCase("LƯU TỆP"), FoldCase("lưu tệp"));
  EXPECT_EQ(FoldCase("GRÜSSE"), FoldCase("gru\u0308ße"));
  EXPECT_NE(FoldCase("İ"), FoldCase("ı")) << "These are different letters.";
}

TEST(UrlTest, TheHostIsTheOneThatABrowserWouldContact) {
  using internal::ParseUrl;
  EXPECT_EQ(ParseUrl(" HTTP://Shop.Example:80/a?b#c").origin(), "http://shop.example");
  EXPECT_EQ(ParseUrl("https://good.example@bad.example/").host, "bad.example");
  EXPECT_EQ(ParseUrl("https://bad.example\\@good.example/").host, "bad.example");
  EXPECT_EQ(ParseUrl("http://[::1]:8080/").origin(), "http://[::1]:8080");
  EXPECT_FALSE(ParseUrl("file:///etc/passwd").is_web());
}

}  // namespace
}  // namespace panecheck::test
