#include "src/driver/keys.h"

#include "matchers/core/hint_wording.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

std::string Spell(const absl::StatusOr<std::vector<internal::KeyId>>& keys) {
  if (!keys.ok()) return internal::Explain(keys.status(), internal::CppWording);
  std::string text;
  for (const auto& key : *keys) {
    text +=
        Cat("<", key.character == 0 ? key.name : internal::EncodeUtf8({&key.character, 1}), ">");
  }
  return text;
}

TEST(KeysTest, ChordsIgnoreLetterCaseAndSpaces) {
  EXPECT_EQ(Spell(internal::ParseChord("Ctrl+Shift+S")), "<Control_L><Shift_L><s>");
  EXPECT_EQ(Spell(internal::ParseChord("CONTROL + page down")), "<Control_L><Next>");
  EXPECT_EQ(Spell(internal::ParseChord("Ctrl++")), "<Control_L><+>");
  EXPECT_EQ(Spell(internal::ParseChord("Ctrl+_")), "<Control_L><_>");
  EXPECT_EQ(Spell(internal::ParseChord("+")), "<+>");
  EXPECT_EQ(Spell(internal::ParseChord("A")), "<A>");
  EXPECT_EQ(Spell(internal::ParseChord("f24")), "<F24>");
}

TEST(KeysTest, AWrongChordGetsAHint) {
  EXPECT_THAT(Spell(internal::ParseChord("Crtl+S")), HasSubstr("Did you mean \"ctrl\"?"));
  EXPECT_THAT(Spell(internal::ParseChord("hello world")), HasSubstr("use Type for text"));
  EXPECT_THAT(Spell(internal::ParseChord("Ctrl+")), HasSubstr("no key \"\""));
  EXPECT_THAT(Spell(internal::ParseChord("")), HasSubstr("no key"));
}

TEST(KeysTest, EveryLineEndIsOneEnter) {
  EXPECT_EQ(Spell(internal::KeysForText("a\r\nb\r\t")), "<a><Return><b><Return><Tab>");
  EXPECT_THAT(Spell(internal::KeysForText("ab\b")), HasSubstr("Character 3"));
  EXPECT_THAT(Spell(internal::KeysForText("a\xff")), HasSubstr("not UTF-8 at byte 1"));
}

}  // namespace
}  // namespace panecheck::test
