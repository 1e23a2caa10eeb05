// Qt Quick draws its popups and dialogs inside the window, and tells the program only of real
// input.

#include "tests/contract/gallery.h"
#include "tests/driver/form.h"

namespace panecheck::test {
namespace {

// The parameter is the folder of the probe.
class QtQuickTest : public GalleryTest, public testing::WithParamInterface<std::string> {
 protected:
  QtQuickTest() : GalleryTest({.probe = GetParam()}) {
    gallery_ = Launch({QML_PROGRAM, SOURCE_DIR "/tests/apps/gallery.qml"});
  }
};

TEST_P(QtQuickTest, MenusAndTabsWork) {
  gallery_.ClickMenu({"Trip", "Share", "By mail"});
  ExpectStatus("mailed");
  gallery_.ClickMenu({"View", "Compact"});
  ExpectStatus("compact true");
  EXPECT_THAT(Try([&] {
                gallery_.ClickMenu({"Trip", "Fly"}, {.timeout = 1s});
              }),
              FailsWith(ErrorCode::kElementNotFound, "Fly"));
  gallery_.Find(Role::kTab).Select("Return");
  ExpectStatus("tab 1");
}

TEST_P(QtQuickTest, SettingAValueRunsTheProgramsHandler) {
  gallery_.Find(Role::kSlider, "Budget").SetValue(120);
  ExpectStatus("budget 120");
  gallery_.Find(Role::kSlider, "Budget").SetValue(0);
  ExpectStatus("budget 0");
  gallery_.Find(Role::kSlider, "Comfort").SetValue(1);
  ExpectStatus("comfort 1.0");
  gallery_.Find(Role::kSpinner, "Adults").SetValue(7);
  ExpectStatus("adults 7");
  gallery_.Find(Role::kSpinner, "Bags").SetValue(6);
  ExpectStatus("bags 6");
  gallery_.Find(Role::kEdit, "Traveller").SetValue("Zoë");
  ExpectStatus("traveller Zoë");
}

TEST_P(QtQuickTest, AComboBoxSelectsNearAndFarItems) {
  gallery_.Find(Role::kComboBox, "Class").Select("Sleeper");
  ExpectStatus("class Sleeper");
  gallery_.Find(Role::kComboBox, "Class").SetValue("Cargo");
  gallery_.Find(Role::kComboBox, "Seat").Select("Seat 70", {.timeout = 30s});
  ExpectStatus("Seat 70");
}

TEST_P(QtQuickTest, ListsAndScrollViewsAreScrolled) {
  const Locator stops = gallery_.Find(Role::kList, "Stops");
  stops.Select("Stop 14");
  ExpectStatus("stop 14");
  stops.Select("Stop 250", {.timeout = 30s});
  ExpectStatus("stop 250");
  stops.ScrollUntilFound(stops.Find(Role::kListItem, "Stop 2"), {.timeout = 30s});
  gallery_.Find(Role::kCheckBox, "Extra 15").Check({.timeout = 30s});
  ExpectStatus("extra 15");
  EXPECT_ELEMENT_COUNT(gallery_.Find(Role::kCheckBox, "Secret"), 0);
}

TEST_P(QtQuickTest, ADialogInsideTheWindowActsAsAWindow) {
  gallery_.ClickMenu({"Trip", "Cancel"});
  const Window dialog = gallery_.Dialog();
  EXPECT_WINDOW_STATE(dialog, HasTitle("Cancel the trip?"));
  EXPECT_EQ(dialog.Capture().size(), dialog.State()->bounds.size());
  EXPECT_ELEMENT_COUNT(dialog.Find(Role::kButton), 2);
  EXPECT_THAT(Try([&] { gallery_.Find(Role::kButton, "Pay").Click({.timeout = 300ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "is behind the dialog \"Cancel the trip?\""));
  EXPECT_THAT(Try([&] { dialog.Maximize(); }), FailsWith(ErrorCode::kUnsupported, "inside"));
  dialog.Close();
  EXPECT_WINDOW_STATE(dialog, Closed());
  gallery_.ClickMenu({"Trip", "Cancel"});
  gallery_.Dialog().Find(Role::kButton, "Yes").Click();
  ExpectStatus("cancelled");
}

TEST_P(QtQuickTest, AClickThatDoesNotArriveFails) {
  for (const std::string name : {"Refund", "Veiled"}) {
    // The probe sees that the click goes to a part of the button.
    if (name == "Veiled" && !GetParam().empty()) continue;
    EXPECT_THAT(Try([&] { gallery_.Find(Role::kButton, name).Click({.timeout = 1s}); }),
                FailsWith(ErrorCode::kElementNotReady, "disabled"));
  }
  EXPECT_THAT(FailuresOf([&] {
                EXPECT_ELEMENT_STATE(gallery_.Find(Role::kButton, "Refund"), Enabled(),
                                     {.timeout = 100ms});
              }),
              SizeIs(1));
  gallery_.Find(Role::kButton, "Custom").Click();
  ExpectStatus("custom");
}

TEST_P(QtQuickTest, AClickWaitsUntilADrawerHasClosed) {
  gallery_.Find(Role::kButton, "Map").Click();
  gallery_.Find(Role::kButton, "Fold").Click();
  gallery_.Find(Role::kButton, "Custom").Click();
  ExpectStatus("custom");
}

TEST_P(QtQuickTest, AHandlerAlsoGetsDialogsInsideTheWindow) {
  gallery_.ClickMenu({"Trip", "Cancel"});
  desktop().OnWindow(HasTitle("Cancel the trip?"),
                     [](const Window& dialog) { dialog.Find(Role::kButton, "No").Click(); });
  gallery_.Find(Role::kButton, "Pay").Click();
  ExpectStatus("paid");
}

INSTANTIATE_TEST_SUITE_P(Through, QtQuickTest, testing::Values("", kProbeFolder),
                         [](const auto& info) { return info.param.empty() ? "atspi" : "probe"; });

}  // namespace
}  // namespace panecheck::test
