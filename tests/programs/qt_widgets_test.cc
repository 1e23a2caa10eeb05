// Programs made with Qt Widgets.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(QtPrograms, KeePassXc) {
  desktop().WriteHomeFile(".config/keepassxc/keepassxc.ini", "[GUI]\nShowTrayIcon=true\n");
  const Window safe = Launch({"keepassxc"});
  safe.ClickMenu({"Database", "New Database"});
  const Window wizard = safe.Dialog();
  wizard.Find(Role::kEdit, "Database name field").SetValue("Work");
  wizard.Find(Role::kButton, "Continue").Click();
  wizard.Find(Role::kButton, "Continue").Click();
  wizard.Find(Role::kEdit, "Enter password").Type("correct horse battery staple 9 Zebras!");
  wizard.Find(Role::kEdit, "Confirm password").Type("correct horse battery staple 9 Zebras!");
  wizard.Find(Role::kButton, "Done").Click();
  safe.ChooseFile("work.kdbx");
  safe.ClickMenu({"Entries", "New Entry"});
  safe.Find(Role::kEdit, "Title field").Type("Mail");
  safe.Find(Role::kButton, "OK").Click();
  EXPECT_ELEMENT_COUNT(safe.Find(Role::kTreeItem, "Mail"), 1);
  desktop().Tray().ClickMenu({"Lock All Databases"});
  EXPECT_WINDOW_STATE(safe, HasTitle(HasSubstr("Locked")));
}

TEST_F(QtPrograms, KolourPaint) {
  const Window paint = Launch({"kolourpaint"});
  const Locator canvas = paint.Find(Role::kPane).Largest();
  paint.Find(Role::kCheckBox, "Line").Check();
  canvas.Drag({{20, 20}, {120, 20}});
  EXPECT_NE(canvas.Capture().At({70, 20}), (Color{255, 255, 255}));
  paint.Find(Role::kButton, "Undo").Click();
  EXPECT_EQ(canvas.Capture().At({70, 20}), (Color{255, 255, 255}));
  paint.ClickMenu({"Image", "Resize / Scale"});
  const Window resize = paint.Dialog();
  resize.Find(Role::kSpinner, "New").First().SetValue(200);
  resize.Find(Role::kButton, "OK").Click();
  EXPECT_ELEMENT_COUNT(paint.Find(Role::kText, "200 x 300"), 1);
  paint.ClickMenu({"File", "Save As"});
  paint.ChooseFile("picture.png");
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("picture.png"), HasSubstr("PNG"));
}

TEST_F(QtPrograms, DbBrowserForSqlite) {
  // Without this setting it would look for a new version.
  desktop().WriteHomeFile(".config/sqlitebrowser/sqlitebrowser.conf",
                          "[checkversion]\nenabled=false\n");
  const Window browser = Launch({"sqlitebrowser"});
  browser.Find(Role::kButton, "New Database").Click();
  browser.ChooseFile("shop.db");
  browser.Dialog().Find(Role::kButton, "Cancel").Click();
  browser.Find(Role::kTabItem, "Execute SQL").Select();
  browser.Find(Role::kEdit).Below(browser.Find(Role::kTabItem, "SQL 1")).Click();
  browser.Type(
      "create table t as with recursive n(i) as (select 1 union select i+1 from n limit 20000) "
      "select i, i*2 from n;");
  browser.Press("Ctrl+Enter");
  browser.Find(Role::kButton, "Write Changes").Click();
  browser.Find(Role::kTabItem, "Browse Data").Select();
  const Locator table = browser.Find(Role::kDataGrid).Largest();
  EXPECT_ELEMENT_STATE(table.Cell(14'999, 1), HasName("30000"));
  table.Cell(14'999, 1).Click();
  EXPECT_ELEMENT_STATE(table.Cell(14'999, 1), Selected());
}

TEST_F(QtPrograms, FeatherPad) {
  const Window pad = Launch({"featherpad"});
  pad.Type("pear\napple\nfig");
  pad.Press("Ctrl+A");
  pad.ClickMenu({"Edit", "Sort Lines"});
  const Locator text = pad.Find(Role::kEdit).Largest();
  EXPECT_ELEMENT_STATE(text, HasText("apple\nfig\npear"));
  pad.ClickMenu({"Options", "Preferences"});
  const Window preferences = pad.Dialog();
  preferences.Find(Role::kTab).Select("Text");
  preferences.Find(Role::kCheckBox, "Always show line numbers").Check();
  preferences.Find(Role::kButton, "Close").Click();
  pad.ClickMenu({"File", "Save As"});
  pad.ChooseFile("fruit.txt");
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("fruit.txt"), StartsWith("apple\nfig\npear"));
}

}  // namespace
}  // namespace panecheck::test
