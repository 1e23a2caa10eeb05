// What must work alike in every version of libadwaita.

#include "panecheck/desktop.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class LibadwaitaTest : public DesktopTest {
 protected:
  const Window gallery_ = Launch({GALLERY_ADW}, {.timeout = 1min});
  const Locator last_ = gallery_.Find({.role = Role::kText, .name_contains = "Last:"});
};

TEST_F(LibadwaitaTest, RowsTakeAChoiceAndText) {
  const Locator speed = gallery_.Find(Role::kComboBox, "Speed");
  speed.Select("Fast");
  EXPECT_ELEMENT_STATE(last_, HasName("Last: speed 1"));
  EXPECT_EQ(speed.Text(), "Fast");
  gallery_.Find(Role::kEdit, "Room").Type("Attic");
  EXPECT_ELEMENT_STATE(last_, HasName("Last: Attic"));
}

TEST_F(LibadwaitaTest, AMenuStartsAtATooltipAndADialogBlocksTheWindow) {
  gallery_.ClickMenu({"More", "Erase"});
  const Window dialog = gallery_.Dialog();
  EXPECT_THAT(Try([&] { gallery_.Find(Role::kEdit, "Room").Click({.timeout = 300ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "dialog"));
  dialog.Find(Role::kButton, "Erase").Click();
  EXPECT_WINDOW_STATE(dialog, Closed());
  EXPECT_ELEMENT_STATE(last_, HasName("Last: erased"));
}

}  // namespace
}  // namespace panecheck::test
