// What must work alike in every version of Qt.

#include "tests/driver/form.h"

namespace panecheck::test {
namespace {

class QtTest : public FormTest, public testing::WithParamInterface<const char*> {
 protected:
  QtTest() : FormTest(GetParam()) {}
};

TEST_P(QtTest, AnIdNamesTheWidgetAndNoneOfItsParts) {
  if (form_.Find(Role::kEdit, "Name").State()->id.empty())
    GTEST_SKIP() << "This version of Qt gives no ids.";
  EXPECT_ELEMENT_STATE(form_.Find({.id = "name_field"}), HasName("Name:"));
  form_.Find({.id = "form.tabs"}).Select("Rows");
  EXPECT_EQ(form_.Find({.id = "table"}).Cell(3, 1).Text(), "21");
  EXPECT_EQ(form_.Find(Role::kHeaderItem, "Price").State()->id, "");
}

TEST_P(QtTest, AMenuItemIsNamedWithoutItsShortcut) {
  form_.ClickMenu({"File"});
  EXPECT_ELEMENT_STATE(form_.Find({.role = Role::kMenuItem, .name_contains = "New"}),
                       HasName("New"));
}

INSTANTIATE_TEST_SUITE_P(In, QtTest, testing::Values("qt5", "qt6"),
                         [](const auto& info) { return info.param; });

}  // namespace
}  // namespace panecheck::test
