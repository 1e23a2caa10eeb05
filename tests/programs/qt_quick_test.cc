// Programs made with Qt Quick.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(QtPrograms, KAlgebraMobile) {
  const Window algebra = Launch({"kalgebramobile"});
  const Locator input = algebra.Find(Role::kEdit);
  input.Type("1 + 2");
  input.Press("Enter");
  input.SetValue("6 * 7");
  input.Press("Enter");
  const Locator result = algebra.Find({.role = Role::kListItem, .name_contains = "42"});
  EXPECT_ELEMENT_COUNT(result, testing::Ge(1));
  input.SetValue("23 + 100");
  input.Press("Enter");
  const Locator sum = algebra.Find({.role = Role::kListItem, .name_contains = "123"});
  EXPECT_ELEMENT_COUNT(sum, 1);
  // Without the probe, Qt goes on listing the rows that a view keeps for reuse.
  EXPECT_ELEMENT_COUNT(algebra.FindOnScreen("123"), 1);
  algebra.Find(Role::kButton, "Clear Log").Click();
  EXPECT_ELEMENT_COUNT(algebra.FindOnScreen("123"), 0);
}

}  // namespace
}  // namespace panecheck::test
