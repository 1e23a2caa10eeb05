// Large tables, nameless fields, ways to start, and the tray.

#include "tests/contract/gallery.h"

namespace panecheck::test {
namespace {

using ::testing::Field;

class QtGalleryTest : public GalleryTest, public testing::WithParamInterface<int> {
 protected:
  static const char* Program() { return GetParam() == 5 ? GALLERY_QT5 : GALLERY_QT6; }
};

TEST_P(QtGalleryTest, ATableOfAMillionRowsIsNotReadWhole) {
  gallery_ = Launch({Program(), "table", "1000000"});
  const Locator table = gallery_.Find(Role::kDataGrid);
  EXPECT_EQ(table.Cell(999'999, 4).Text(), "999999/4");
  EXPECT_EQ(table.Cell(0, 0).Text(), "0/0");
  EXPECT_ELEMENT_COUNT(table.Cell(1'000'000, 0), 0);
  EXPECT_ELEMENT_COUNT(gallery_.Find(Role::kButton, "Browse"), 2);
  EXPECT_ELEMENT_COUNT(gallery_.Find(Role::kProgressBar), 0);
  table.Cell(654'321, 2).Click();
  ExpectStatus("654321/2");
}

TEST_P(QtGalleryTest, AHiddenColumnDoesNotCount) {
  gallery_ = Launch({Program(), "table", "2"});
  EXPECT_THAT(*gallery_.Find(Role::kDataGrid).Cells(),
              ElementsAre(SizeIs(5), ElementsAre("1/0", "1/1", "1/2", "1/3", "1/4")));
  // Five columns and two rows.
  EXPECT_ELEMENT_COUNT(gallery_.Find(Role::kDataGrid).Find(Role::kHeaderItem), 7);
}

TEST_P(QtGalleryTest, ASearchThroughAllCellsEndsAtItsDeadline) {
  gallery_ = Launch({Program(), "table", "150000"});
  EXPECT_THAT(Try([&] { gallery_.Find(Role::kDataItem, "149999/0").Click({.timeout = 2s}); }),
              FailsWith(ErrorCode::kLimitReached, "There was time to read only"));
  gallery_.Find(Role::kTreeItem, "Pear").Check();
  ExpectStatus("Pear on");
  gallery_.Find(Role::kTreeItem, "Pear").Uncheck();
  ExpectStatus("Pear off");
}

TEST_P(QtGalleryTest, NamelessFieldsAreFoundByWhatIsBesideThem) {
  gallery_ = Launch({Program()});
  const Locator source = gallery_.Find(Role::kEdit, "Source");
  source.Type("here");
  EXPECT_EQ(gallery_.Find({.label = "Source"}).Text(), "here");
  gallery_.Find(Role::kButton).RightOf(source).Click();
  ExpectStatus("browse Source");
  const Locator target = gallery_.Find(Role::kEdit).Below(source);
  gallery_.Find(Role::kButton, "Browse").Near(target).Click();
  ExpectStatus("browse Target");
  EXPECT_EQ(gallery_.Find(Role::kText).LeftOf(target).Text(), "Target:");
  EXPECT_ELEMENT_COUNT(gallery_.Find(Role::kEdit).Above(source), 0);
  EXPECT_THAT(Try([&] { target.Type("there"); }),
              FailsWith(ErrorCode::kUnsupported, "The Edit beside \"Target:\" at "));
  EXPECT_THAT(Try([&] { source.Below(gallery_.Find(Role::kEdit, "Typo")).Count(); }),
              FailsWith(ErrorCode::kElementNotFound, "the inner locator must find one element"));
}

TEST_P(QtGalleryTest, InspectPrintsLocatorsThatLastAndSamplesALargeTable) {
  const std::string listing = RunProgram({PANECHECK_PROGRAM, "inspect", "--window", "Gall", "--",
                                          Program(), "table", "100000"})
                                  .output;
  EXPECT_THAT(listing, AllOf(HasSubstr(R"(Find({.role = pc::Role::kEdit, .label = "Target:"}))"),
                             HasSubstr(R"(Find(pc::Role::kButton, "Browse").RightOf()"),
                             HasSubstr("(only its first items are listed)"),
                             HasSubstr("Find(pc::Role::kDataGrid).Cell(1, 4)")));
}

TEST_P(QtGalleryTest, ClicksLandAtFractionalScales) {
  for (const double scale : {1.25, 1.5}) {
    Desktop scaled({.scale = scale});
    gallery_ = scaled.Launch({Program(), "table", "100"});
    gallery_.Find(Role::kDataGrid).Cell(60, 4).Click();
    ExpectStatus("60/4");
    gallery_.Find(Role::kButton, "Browse").Last().Click();
    ExpectStatus("browse Target");
  }
}

TEST_P(QtGalleryTest, LaunchPassesOverASplashScreenAndAProgressBox) {
  for (const char* first : {"splash", "progress"}) {
    gallery_ = Launch({Program(), first});
    EXPECT_EQ(gallery_.State()->title, "Gallery") << first;
    gallery_.Close();
  }
  EXPECT_EQ(Launch({Program(), "tip"}, HasTitle(HasSubstr("Tip"))).State()->title,
            "Tip of the Day");
}

TEST_P(QtGalleryTest, AHandlerAnswersADialogThatComesAtAnyTime) {
  int tips = 0;
  desktop().OnWindow(HasTitle("Tip of the Day"), [&](const Window& tip) {
    ++tips;
    tip.Find(Role::kButton, "OK").Click();
  });
  gallery_ = Launch({Program(), "tip"});
  const auto click_and_count = [&] {
    gallery_.Find(Role::kButton, "Browse").First().Click();
    return tips;
  };
  EXPECT_EVENTUALLY(click_and_count(), 1);
  gallery_.Find(Role::kButton, "Browse").Last().Click();
  ExpectStatus("browse Target");
}

TEST_P(QtGalleryTest, AProgramThatExecutesItselfAgainKeepsItsTree) {
  const App app = Start({Program()});
  gallery_ = app.MainWindow();
  gallery_.Find(Role::kEdit, "Source").Type("old");
  gallery_.Find(Role::kButton, "Restart").Click();
  gallery_ = app.MainWindow();
  EXPECT_ELEMENT_STATE(gallery_.Find(Role::kEdit, "Source"), HasText(""));
}

TEST_P(QtGalleryTest, TheItemsOfADisabledViewAreDisabled) {
  if (GetParam() == 5) GTEST_SKIP() << "Qt 5 reports no state for a view.";
  gallery_ = Launch({Program(), "table", "3"});
  gallery_.Find(Role::kCheckBox, "Locked").Check();
  EXPECT_THAT(Try([&] { gallery_.Find(Role::kDataGrid).Cell(0, 0).Click({.timeout = 100ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "is disabled"));
}

TEST_P(QtGalleryTest, ItHasATreeOnADisplayWithoutAccessibility) {
  ASSERT_EQ(Start({"xprop", "-root", "-remove", "AT_SPI_BUS"}).WaitForExit()->code, 0);
  const App inner = Start({std::filesystem::read_symlink("/proc/self/exe").string(),
                           "--panecheck_display=current",
                           Cat("--gtest_filter=*AHiddenColumnDoesNotCount/", GetParam())});
  EXPECT_EQ(inner.WaitForExit({.timeout = 1min})->code, 0);
  EXPECT_THAT(inner.Output(), HasSubstr("PASSED  ] 1 test"));
}

TEST_P(QtGalleryTest, TheClockStandsStillWhileTimersRun) {
  gallery_ = Launch({Program(), "splash"}, {.clock = "2031-02-03 04:05"});
  ExpectStatus("2031-02-03T04:05:00");
  EXPECT_THAT(Try([&] { Start({Program()}, {.clock = "2031-02-30"}); }),
              FailsWith(ErrorCode::kInvalidArgument, "is not a date"));
}

TEST_P(QtGalleryTest, AProgramInTheTrayIsDrivenThroughItsIcon) {
  const App app = Start({Program(), "tray"});
  const TrayIcon icon = desktop().Tray();
  icon.ClickMenu({"Sync", "Now"});
  EXPECT_EVENTUALLY(desktop().Notifications(),
                    ElementsAre(AllOf(Field(&DesktopNotification::summary, "Synced"),
                                      Field(&DesktopNotification::body, "3 files"))));
  EXPECT_THAT(Try([&] { icon.ClickMenu({"Pause"}, {.timeout = 100ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "\"Pause\" is disabled"));
  EXPECT_THAT(Try([&] { icon.ClickMenu({"Exit"}, {.timeout = 100ms}); }),
              FailsWith(ErrorCode::kElementNotFound, "\"Quit\""));
  EXPECT_THAT(Try([&] { desktop().Tray("Other").Click({.timeout = 100ms}); }),
              FailsWith(ErrorCode::kElementNotFound, "its icons:"));
  icon.Click();
  EXPECT_WINDOW_STATE(app.MainWindow(), HasTitle("Gallery"));
  icon.ClickMenu({"Quit"});
  EXPECT_EQ(app.WaitForExit()->code, 0);
}

INSTANTIATE_TEST_SUITE_P(InQt, QtGalleryTest, testing::Values(5, 6),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace panecheck::test
