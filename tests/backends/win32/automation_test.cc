// The client of UI Automation, against stand-in objects that describe the probe's real window.

#include "tests/backends/win32/automation.h"
// These need windows.h first.
#include <objbase.h>
#include <uiautomation.h>

#include "panecheck/desktop.h"
#include "tests/backends/win32/invoke.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

class AutomationTest : public testing::Test {
 protected:
  void SetUp() override {
    window_.SetBounds({100, 100, 400, 300});
    root_ = {UIA_WindowControlTypeId, L"Probe", {}, {90, 70, 510, 410}};
  }

  void TearDown() override {
    desktop_.reset();
    EXPECT_THAT(system_.ErrorList(), IsEmpty());
    EXPECT_EVENTUALLY(StandInAutomation::Held(), 0);
  }

  // On the canvas, whose corner is at 100,200.
  static RECT Line(int line) { return {110, 210 + 20 * line, 210, 230 + 20 * line}; }

  StandInAutomation system_;
  Widget& root_ = system_.root;
  std::unique_ptr<Desktop> desktop_ = std::make_unique<Desktop>();
  const App app_ = desktop_->Start({PROBE});
  const Window window_ = app_.MainWindow();
};

TEST_F(AutomationTest, AWholeTreeTakesOneRequestAndHasTimeouts) {
  Widget& group = root_.Add({UIA_GroupControlTypeId, L"Many"});
  for (int i = 0; i < 200; ++i)
    group.Add({.type = UIA_ButtonControlTypeId, .id = std::to_wstring(i)});
  EXPECT_ELEMENT_COUNT(window_.Find({.role = Role::kButton, .id = "150"}), 1);
  EXPECT_EQ(system_.round_trips, 2) << "One for the window, and one for its tree.";
  EXPECT_GT(system_.connection_timeout, 0U);
  EXPECT_GT(system_.transaction_timeout, 0U);
}

TEST_F(AutomationTest, TheFrameADialogAndWhatIsHiddenAreLeftOut) {
  const Window other = desktop_->Launch({PROBE});
  root_.Add({UIA_TitleBarControlTypeId}).Add({UIA_ButtonControlTypeId, L"Close"});
  root_
      .Add({.type = UIA_WindowControlTypeId,
            .window = static_cast<HWND>(LongToHandle(static_cast<LONG>(other.State()->handle)))})
      .Add({UIA_ButtonControlTypeId, L"Close"});
  root_.Add({.type = UIA_ButtonControlTypeId, .name = L"Close", .offscreen = true});
  root_.Add({UIA_ButtonControlTypeId, L"Close", {}, Line(0)})
      .Add({UIA_TextControlTypeId, L"Close"});
  const Locator close = window_.Find({.name = "Close"});
  EXPECT_ELEMENT_STATE(close, Enabled());
  EXPECT_FALSE(close.State()->checked);
  EXPECT_FALSE(close.State()->mixed);
  EXPECT_EQ(close.Bounds(), (Rect{110, 210, 100, 20}));
}

TEST_F(AutomationTest, AClickLandsOnTheElementUnlessAnotherCoversIt) {
  root_.Add({UIA_ButtonControlTypeId, L"Below", {}, Line(1)});
  Widget& cover = root_.Add({UIA_ButtonControlTypeId, L"Above", {}, Line(1)});
  const Locator below = window_.Find(Role::kButton, "Below");
  EXPECT_THAT(Try([&] { below.Click({.timeout = 200ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "is covered"));
  cover.gone = true;
  below.Click();
  EXPECT_EVENTUALLY(app_.Output(), HasSubstr("press 1 at 60,40"));
}

TEST_F(AutomationTest, InvokeTakesThePatternThatTheElementHas) {
  std::atomic<int> presses = 0;
  root_.Add({UIA_ButtonControlTypeId, L"Go", {UIA_InvokePatternId}}).act = [&] {
    return ++presses, S_OK;
  };
  root_.Add({UIA_CheckBoxControlTypeId, L"Box", {UIA_TogglePatternId}});
  root_.Add({UIA_RadioButtonControlTypeId, L"Dot", {UIA_SelectionItemPatternId}});
  root_.Add({UIA_TabItemControlTypeId, L"Tab", {UIA_SelectionItemPatternId}});
  for (const char* name : {"Go", "Box", "Dot", "Tab"}) Invoke(window_.Find({.name = name}));
  EXPECT_EQ(presses, 1);
  EXPECT_ELEMENT_STATE(window_.Find(Role::kCheckBox), Checked());
  EXPECT_ELEMENT_STATE(window_.Find(Role::kRadioButton), Checked());
  EXPECT_ELEMENT_STATE(window_.Find(Role::kTabItem), Selected());
  EXPECT_FALSE(window_.Find(Role::kTabItem).State()->checked);
}

TEST_F(AutomationTest, InvokeReturnsWhileTheDialogThatItOpenedIsUp) {
  const auto handle = static_cast<HWND>(LongToHandle(static_cast<LONG>(window_.State()->handle)));
  std::atomic<bool> returned = false;
  root_.Add({UIA_ButtonControlTypeId, L"Ask", {UIA_InvokePatternId}}).act = [&] {
    PostMessageW(handle, WM_KEYDOWN, VK_F2, 0);
    for (const BOOL enabled : {TRUE, FALSE}) {
      while (IsWindowEnabled(handle) == enabled) Sleep(1);
    }
    return returned = true, S_OK;
  };
  Invoke(window_.Find(Role::kButton));
  EXPECT_FALSE(returned);
  window_.Dialog().Press("Escape");
  EXPECT_EVENTUALLY(returned.load(), true);
}

TEST_F(AutomationTest, ValuesAndTextsAreReadAndSetButNoPassword) {
  root_.Add({UIA_TextControlTypeId, L"Name:"});
  const Widget& name = root_.Add({UIA_EditControlTypeId, L"", {UIA_ValuePatternId}});
  root_.Add({.type = UIA_EditControlTypeId,
             .name = L"Secret",
             .patterns = {UIA_ValuePatternId},
             .value = L"hunter2",
             .password = true});
  root_.Add({.type = UIA_DocumentControlTypeId,
             .patterns = {UIA_TextPatternId},
             .value = L"one\r\ntwo\rthree"});
  root_.Add({UIA_SliderControlTypeId, L"Volume", {UIA_RangeValuePatternId}});
  root_
      .Add({UIA_ComboBoxControlTypeId,
            L"Colour",
            {UIA_SelectionPatternId, UIA_ExpandCollapsePatternId}})
      .Add({.type = UIA_ListItemControlTypeId, .name = L"Red", .on = true, .offscreen = true});

  window_.Find({.label = "Name"}).SetValue("Grüße 😀");
  EXPECT_EQ(name.value, L"Grüße 😀");
  EXPECT_TRUE(name.focused);
  EXPECT_THAT(*window_.Find(Role::kEdit, "Secret").Text(), Not(HasSubstr("hunter2")));
  EXPECT_EQ(window_.Find(Role::kDocument).Text(), "one\ntwo\nthree");
  window_.Find(Role::kSlider).SetValue(75);
  EXPECT_EQ(window_.Find(Role::kSlider).Value(), 75);
  EXPECT_EQ(window_.Find(Role::kComboBox).Text(), "Red");
}

TEST_F(AutomationTest, ATreeItemExpandsAndCollapses) {
  const Widget& fruit =
      root_.Add({UIA_TreeItemControlTypeId, L"Fruit", {UIA_ExpandCollapsePatternId}});
  window_.Find(Role::kTreeItem).Expand();
  EXPECT_TRUE(fruit.on);
  window_.Find(Role::kTreeItem).Collapse();
  EXPECT_FALSE(fruit.on);
}

TEST_F(AutomationTest, AGridHasCellsWithOrWithoutRows) {
  Widget& rows = root_.Add({.type = UIA_ListControlTypeId,
                            .name = L"Rows",
                            .patterns = {UIA_GridPatternId},
                            .columns = 2});
  Widget& flat = root_.Add({.type = UIA_TableControlTypeId,
                            .name = L"Flat",
                            .patterns = {UIA_GridPatternId},
                            .columns = 2});
  Widget& plain = root_.Add({.type = UIA_DataGridControlTypeId,
                             .name = L"Plain",
                             .patterns = {UIA_GridPatternId},
                             .columns = 2});
  for (int y = 0; y < 20; ++y) {
    Widget& row = rows.Add({.type = UIA_ListItemControlTypeId,
                            .name = std::to_wstring(10 * y),
                            .patterns = {UIA_SelectionItemPatternId, UIA_GridItemPatternId},
                            .on = y == 3});
    Widget& plain_row = plain.Add({UIA_DataItemControlTypeId, L"", {UIA_GridItemPatternId}});
    for (int x = 0; x < 2; ++x) {
      Widget& cell =
          row.Add({UIA_TextControlTypeId, std::to_wstring(10 * y + x), {UIA_GridItemPatternId}});
      cell.column = x;
      flat.Add(cell);
      plain_row.Add({UIA_TextControlTypeId, cell.name});
    }
  }
  for (const char* name : {"Rows", "Flat", "Plain"}) {
    const Locator grid = window_.Find(Role::kDataGrid, name);
    EXPECT_EQ(grid.Cell(3, 1).Text(), "31");
    system_.round_trips = 0;
    EXPECT_THAT(grid.Cells()->at(19), ElementsAre("190", "191"));
    EXPECT_LE(system_.round_trips, 5);
  }
  EXPECT_ELEMENT_STATE(window_.Find(Role::kDataGrid, "Rows").Find({.name = "30"}), Selected());
}

TEST_F(AutomationTest, WhatIsScrolledAwayIsBroughtBackByItselfOrByItsView) {
  Widget& view =
      root_.Add({UIA_PaneControlTypeId, L"View", {UIA_ScrollPatternId}, {100, 200, 500, 400}});
  Widget& item = view.Add({.type = UIA_ButtonControlTypeId,
                           .name = L"Item",
                           .patterns = {UIA_ScrollItemPatternId},
                           .offscreen = true});
  item.act = [&] { return item.box = Line(0), item.offscreen = false, S_OK; };
  Widget& plain = view.Add(
      {.type = UIA_ButtonControlTypeId, .name = L"Plain", .box = Line(50), .offscreen = true});
  view.scroll = [&](int amount) {
    OffsetRect(&plain.box, 0,
               amount == ScrollAmount_LargeIncrement   ? -200
               : amount == ScrollAmount_SmallIncrement ? -20
                                                       : 0);
    plain.offscreen = plain.box.top >= 400;
  };
  window_.Find(Role::kButton, "Item").Click();
  window_.Find(Role::kButton, "Plain").Click();
  EXPECT_EVENTUALLY(app_.Output(),
                    AllOf(HasSubstr("press 1 at 60,20"), HasSubstr("press 1 at 60,18")));
}

TEST_F(AutomationTest, AMatchInALateRowOfALargeListCounts) {
  Widget& list = root_.Add({UIA_ListControlTypeId, L"Rows"});
  for (int i = 0; i < 1500; ++i) list.Add({UIA_ListItemControlTypeId, std::to_wstring(i)});
  list.Add({UIA_ListItemControlTypeId, L"Last"}).Add({UIA_ButtonControlTypeId, L"Delete"});
  root_.Add({UIA_ButtonControlTypeId, L"Delete"});
  // The first read shows that the tree is large, so the second starts with a sample.
  for (int read = 0; read < 2; ++read) {
    EXPECT_THAT(Try([&] { window_.Find(Role::kButton, "Delete").Text({.timeout = 0s}); }),
                FailsWith(ErrorCode::kMultipleMatches, "Delete"));
  }
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kListItem, "1499"), 1);
}

TEST_F(AutomationTest, AnItemOfAVirtualizedListIsRealizedByItsName) {
  Widget& list = root_.Add({UIA_ListControlTypeId,
                            L"Rows",
                            {UIA_ItemContainerPatternId, UIA_ScrollPatternId},
                            {100, 200, 500, 400}});
  for (int i = 0; i < 500; ++i) {
    Widget& item = list.Add({.type = UIA_ListItemControlTypeId,
                             .name = L"Row " + std::to_wstring(i),
                             .patterns = {UIA_ScrollItemPatternId},
                             .offscreen = true,
                             .virtualized = i > 9});
    item.act = [&item] { return item.box = Line(2), item.offscreen = false, S_OK; };
  }
  root_.Add({UIA_GroupControlTypeId, L"Beside"});
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kListItem, "Row 500"), 0);
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kButton, "Row 400"), 0);
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kGroup).Find({.name = "Row 400"}), 0);
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kListItem), 10) << "Those searches realized an item.";
  window_.Find(Role::kList).Find(Role::kListItem, "Row 400").Click();
  EXPECT_EVENTUALLY(app_.Output(), HasSubstr("press 1 at 60,60"));
}

TEST_F(AutomationTest, AMenuItemIsFoundWithoutItsShortcut) {
  root_.Add({UIA_MenuBarControlTypeId})
      .Add({UIA_MenuItemControlTypeId, L"Save As...\tCtrl+Shift+S", {}, Line(0)});
  window_.ClickMenu({"Save As"});
  EXPECT_EVENTUALLY(app_.Output(), HasSubstr("press 1 at 60,20"));
}

// The dialog is a real one. As in Windows' own, a value that is set does not reach the program.
TEST_F(AutomationTest, TheSaveDialogTakesANewNameThatIsTyped) {
  const Window form = desktop_->Launch({FORM_WIN32});
  form.ClickMenu({"File", "Save As"});
  const auto dialog =
      static_cast<HWND>(LongToHandle(static_cast<LONG>(form.Dialog().State()->handle)));
  GUITHREADINFO input = {};
  input.cbSize = sizeof input;
  ASSERT_NE(GetGUIThreadInfo(GetWindowThreadProcessId(dialog, nullptr), &input), 0);
  Widget& name = root_.Add({UIA_ComboBoxControlTypeId, L"File name:"});
  name.Add({.type = UIA_EditControlTypeId,
            .patterns = {UIA_ValuePatternId},
            .focused = true,
            .window = input.hwndFocus});
  name.Add({.type = UIA_ButtonControlTypeId, .name = L"Open", .id = L"DropDown"});
  root_.Add({UIA_ButtonControlTypeId, L"Save", {UIA_InvokePatternId}}).act = [&] {
    return PostMessageW(dialog, WM_COMMAND, IDOK, 0), S_OK;
  };
  form.ChooseFile("new.txt");
  root_.children.clear();
  EXPECT_ELEMENT_COUNT(form.Find(Role::kText, "Last: chose new.txt"), 1);
}

TEST_F(AutomationTest, AnEditableComboBoxIsOpenedWithoutItsArrow) {
  Widget& combo = root_.Add(
      {UIA_ComboBoxControlTypeId, L"Font", {UIA_ExpandCollapsePatternId, UIA_ValuePatternId}});
  combo.Add({UIA_EditControlTypeId});
  combo.Add({.type = UIA_ButtonControlTypeId, .name = L"Open", .framework = L"WinForm"});
  EXPECT_ELEMENT_COUNT(window_.Find(Role::kButton), 0);
  EXPECT_THAT(Try([&] { window_.Find(Role::kComboBox).Select("Absent", {.timeout = 100ms}); }),
              FailsWith(ErrorCode::kElementNotFound, "Absent"));
  EXPECT_TRUE(combo.on);
}

TEST_F(AutomationTest, AButtonOfWindowsFormsIsClickedInPlaceOfInvoked) {
  root_.Add({.type = UIA_ButtonControlTypeId,
             .patterns = {UIA_InvokePatternId},
             .box = Line(0),
             .framework = L"WinForm"});
  Invoke(window_.Find(Role::kButton));
  EXPECT_EVENTUALLY(app_.Output(), HasSubstr("press 1 at 60,20"));
}

TEST_F(AutomationTest, ATimeoutInTheMidstOfAnActionIsNamed) {
  root_.Add({UIA_PaneControlTypeId, L"View", {UIA_ScrollPatternId}, Line(0)})
      .Add({.type = UIA_ButtonControlTypeId,
            .patterns = {UIA_ScrollItemPatternId},
            .offscreen = true})
      .act = [&] { return system_.result = static_cast<HRESULT>(UIA_E_TIMEOUT), S_OK; };
  EXPECT_THAT(Try([&] { window_.Find(Role::kButton).Click(); }),
              FailsWith(ErrorCode::kNotResponding, "The program probe does not respond"));
}

TEST_F(AutomationTest, WhereItGivesNothingTheHandlesAreAsked) {
  window_.Find(Role::kEdit).Type("empty tree");
  EXPECT_GT(system_.round_trips, 0);
  root_.Add({UIA_ButtonControlTypeId});
  system_.result = static_cast<HRESULT>(UIA_E_TIMEOUT);
  EXPECT_ELEMENT_STATE(window_.Find(Role::kEdit), HasText("empty tree"));
}

}  // namespace
}  // namespace panecheck::test
