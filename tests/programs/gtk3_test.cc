// Programs made with GTK 3.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

void Dismiss(const Window& dialog) { dialog.Close(); }

TEST_F(Programs, LibreOfficeCalc) {
  desktop().OnWindow(HasTitle(StartsWith("Tip of the Day")), Dismiss);
  const Window calc = Launch({"localc"});
  const Locator sheet = calc.Find(Role::kDataGrid);
  calc.Type("12\n30\n=SUM(A1:A2)\n");
  EXPECT_ELEMENT_STATE(sheet.Cell(2, 0), HasText("42"));
  sheet.Cell(0, 0).Click();
  calc.Type("13\n");
  EXPECT_ELEMENT_STATE(calc.Find(Role::kDataItem, "A3"), HasText("43"));
  sheet.Cell(300, 1).Click();
  calc.Type("far\n");
  EXPECT_ELEMENT_STATE(sheet.Cell(300, 1), HasText(testing::AnyOf("far", "Far")));
  calc.ClickMenu({"Sheet", "Rename Sheet"});
  const Window rename = calc.Dialog();
  rename.Find(Role::kEdit).SetValue("Budget");
  rename.Find(Role::kButton, "OK").Click();
  EXPECT_ELEMENT_COUNT(calc.Find(Role::kTabItem, "Budget"), 1);
  calc.ClickMenu({"File", "Save As"});
  calc.ChooseFile("budget.ods");
  EXPECT_WINDOW_STATE(calc, HasTitle(StartsWith("budget.ods")));
}

TEST_F(Programs, Geany) {
  const Window geany =
      Launch({"geany", desktop().WriteHomeFile("main.c", "int one = 1;\n").string()});
  geany.Press("Ctrl+End");
  geany.Type("int two = one;");
  geany.ClickMenu({"Search", "Replace"});
  const Window replace = geany.Dialog();
  replace.Find(Role::kComboBox, "Search for").Find(Role::kEdit).SetValue("one");
  replace.Find(Role::kComboBox, "Replace with").Find(Role::kEdit).SetValue("first");
  replace.Find(Role::kCheckBox, "Match only a whole word").Check();
  replace.Find(Role::kButton, "Replace All").Expand();
  replace.Find(Role::kButton, "In Document").Click();
  EXPECT_WINDOW_STATE(replace, Closed());
  geany.ClickMenu({"File", "Save"});
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("main.c"), "int first = 1;\nint two = first;\n");
}

TEST_F(Programs, Gnumeric) {
  const Window book = Launch({"gnumeric"});
  book.Type("6\n7\n=A1*A2\n");
  book.ClickMenu({"Edit", "Sheet", "Rename"});
  const Window rename = book.Dialog();
  rename.Find(Role::kEdit, "New Name").SetValue("Sums");
  rename.Find(Role::kButton, "OK").Click();
  book.ClickMenu({"Format", "Cells", "Format"});
  const Window format = book.Dialog();
  format.Find(Role::kTab).First().Select("Alignment");
  format.Find(Role::kCheckBox, "Wrap text").Check();
  format.Find(Role::kButton, "OK").Click();
  book.ClickMenu({"File", "Save As"});
  book.ChooseFile("sums.gnumeric");
  EXPECT_WINDOW_STATE(book, HasTitle(StartsWith("sums.gnumeric")));
  const App convert = Start({"ssconvert", "sums.gnumeric", "sums.csv"});
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("sums.csv"), "6\n7\n42\n");
}

}  // namespace
}  // namespace panecheck::test
