// Programs made with Qt Quick.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(Programs, KAlgebraMobile) {
  const Window algebra = Launch({"kalgebramobile"});
  const Locator input = algebra.Find(Role::kEdit);
  input.Type("width := 6");
  algebra.Find(Role::kButton, "Calculate").Click();
  input.SetValue("width * 7");
  input.Press("Enter");
  input.SetValue("area := ans");
  input.Press("Enter");
  EXPECT_ELEMENT_COUNT(algebra.Find(Role::kListItem, "area := 42"), 1);
  algebra.Find(Role::kButton, "Clear Log").Click();
  EXPECT_ELEMENT_STATE(input, HasText(""));
}

}  // namespace
}  // namespace panecheck::test
