// What the Qt probe adds. The form's tests in toolkits_test.cc run through it too.

#include "tests/contract/gallery.h"
#include "tests/driver/form.h"

namespace panecheck::test {
namespace {

class ProbeTest : public FormTest, public testing::WithParamInterface<const char*> {
 protected:
  ProbeTest() : FormTest(Cat(GetParam(), "_probe")) {}
  bool IsQuick() const { return toolkit_.starts_with("quick"); }
};

TEST_P(ProbeTest, ElementsAreFoundByObjectNameAndType) {
  form_.Find({.id = "name_field"}).Type("Ada");
  EXPECT_EQ(form_.Find({.id = "name_field"}).State()->type, IsQuick() ? "TextField" : "QLineEdit");
  form_.Find({.type = IsQuick() ? "Slider" : "QSlider"}).SetValue(40);
  EXPECT_ELEMENT_COUNT(form_.Find({.role = Role::kRadioButton,
                                   .type = IsQuick() ? "AbstractButton" : "QAbstractButton"}),
                       2);
  EXPECT_THAT(
      Try([&] { form_.Find({.type = IsQuick() ? "Slidr" : "QSlidr"}).Click({.timeout = 0s}); }),
      FailsWith(ErrorCode::kElementNotFound, "Slider\"})"));
}

TEST_P(ProbeTest, PropertiesAreReadAndAwaited) {
  const Locator colour = form_.Find(Role::kComboBox);
  colour.Select("Blue");
  EXPECT_ELEMENT_STATE(colour,
                       AllOf(HasProperty("currentIndex", 2), HasProperty("currentText", "Blue"),
                             HasProperty("font.bold", false)));
  EXPECT_EQ(colour.Property<int>("count"), 3);
  EXPECT_EQ(colour.State()->properties.at("editable"), false);
  const Locator name = form_.Find({.id = "name_field"});
  EXPECT_ELEMENT_STATE(name, AllOf(HasProperty("echoMode", "Normal"), HasProperty("echoMode", 0)));
  EXPECT_THAT(Try([&] { colour.Property("currentIndx", {.timeout = 0s}); }),
              FailsWith(ErrorCode::kElementNotReady, "the nearest names: \"currentIndex\""));
  EXPECT_THAT(Try([&] { colour.Property("font", {.timeout = 0s}); }),
              FailsWith(ErrorCode::kElementNotReady, "\"font.bold\""));
}

TEST_P(ProbeTest, APasswordDoesNotLeaveTheProgram) {
  const Locator password = form_.Find({.label = "Password"});
  password.Focus();
  form_.Type("hunter2");
  form_.Press("Ctrl+A");
  ASSERT_ELEMENT_STATE(password, HasText("●●●●●●●"));
  const Reading<ElementState> state = password.State();
  ASSERT_THAT(state->properties, SizeIs(testing::Gt(20)));
  for (const auto& [name, value] : state->properties)
    EXPECT_THAT(Cat(value), Not(HasSubstr("hunter"))) << name;
}

TEST_P(ProbeTest, AProbeForAnotherQtIsAFailure) {
  const TempFolder other;
  const std::string plugin =
      Cat("generic/libpanecheck_probe_Qt", toolkit_.find('5') == std::string::npos ? 5 : 6, ".so");
  std::filesystem::create_directory(other / "generic");
  std::filesystem::copy_file(Path(kProbeFolder) / plugin, other / plugin);
  Desktop misfit({.probe = other.path()});
  EXPECT_THAT(Try([&] { misfit.Launch(FormCommand(toolkit_)).Find(Role::kTab).Select("Rows"); }),
              FailsWith(ErrorCode::kUnsupported, "and did not load the probe"));
}

INSTANTIATE_TEST_SUITE_P(In, ProbeTest, testing::Values("qt5", "qt6", "quick5", "quick6"),
                         [](const auto& info) { return info.param; });

class WidgetProbeTest : public testing::TestWithParam<const char*> {};

TEST_P(WidgetProbeTest, TreeBaselinesAreTheSameWithAndWithoutIt) {
  const TempFolder baselines;
  KeepBaselinesIn(baselines);
  const auto check_pages = [&](const char* probe) {
    Desktop desktop({.probe = probe});
    const Window form = desktop.Launch(FormCommand(GetParam(), 5));
    for (const char* page : {"Fields", "Rows", "Tree", "Tricky", "Long"}) {
      form.Find(Role::kTab).Select(page);
      EXPECT_TREE_MATCHES(form, page);
    }
  };
  Updating([&] { check_pages(""); });
  check_pages(kProbeFolder);
}

TEST_P(WidgetProbeTest, WithoutItATypeOrAPropertyIsAnError) {
  Desktop desktop;
  const Window form = desktop.Launch(FormCommand(GetParam()));
  EXPECT_THAT(Try([&] { EXPECT_ELEMENT_COUNT(form.Find({.type = "QDial"}), 0); }),
              FailsWith(ErrorCode::kUnsupported, "only through the Qt probe"));
  EXPECT_THAT(Try([&] { form.Find(Role::kSlider).Property("value"); }),
              FailsWith(ErrorCode::kUnsupported, "only through the Qt probe"));
}

TEST_P(WidgetProbeTest, TheItemsOfAGraphicsSceneAreElements) {
  Desktop desktop({.scale = 1.5, .probe = kProbeFolder});
  const Window window =
      desktop.Launch({Cat(BINARY_DIR "/tests/apps/gallery_", GetParam()), "scene"});
  const Locator far = window.Find({.id = "far"});
  far.Click();
  EXPECT_ELEMENT_STATE(far, AllOf(Selected(), HasProperty("x", 2000), HasSize(60, 30)));
  EXPECT_EQ(far.Find(Role::kText).Text(), "Node");
  window.Find(Role::kCheckBox, "Embedded").Check();
  EXPECT_ELEMENT_COUNT(window.Find({.type = "QGraphicsRectItem"}), 1);
}

TEST_P(WidgetProbeTest, ATableOfMillionsOfRowsIsReadByPosition) {
  Desktop desktop({.probe = kProbeFolder});
  const Window window =
      desktop.Launch({Cat(BINARY_DIR "/tests/apps/gallery_", GetParam()), "table", "3000000"});
  const Locator table = window.Find(Role::kDataGrid);
  table.Cell(654'321, 4).Click();
  EXPECT_ELEMENT_STATE(table.Cell(654'321, 4),
                       AllOf(HasText("654321/4"), Selected(), HasProperty("row", 654'321)));
  EXPECT_ELEMENT_COUNT(table.Cell(3'000'000, 0), 0);
  EXPECT_THAT(Try([&] { table.Find(Role::kDataItem, "999999/0").Click({.timeout = 0s}); }),
              FailsWith(ErrorCode::kLimitReached, "There was time to read only"));
}

TEST_P(WidgetProbeTest, InspectPrintsTypesAndObjectNames) {
  const auto inspect = [&](const char* format) {
    return RunProgram({PANECHECK_PROGRAM, "inspect", format, "--probe", kProbeFolder, "--",
                       FormCommand(GetParam())[0]})
        .output;
  };
  EXPECT_THAT(inspect("--hidden"), HasSubstr(R"(Edit "Name:" type=QLineEdit id="name_field")"));
  EXPECT_THAT(inspect("--json"), HasSubstr(R"("maxLength": 32767)"));
}

INSTANTIATE_TEST_SUITE_P(In, WidgetProbeTest, testing::Values("qt5", "qt6"),
                         [](const auto& info) { return info.param; });

class QuickProbeTest : public GalleryTest {
 protected:
  QuickProbeTest() : GalleryTest({.probe = kProbeFolder}) {
    gallery_ = Launch({FORM_QUICK6, "0", SOURCE_DIR "/tests/apps/views.qml"});
  }
};

TEST_F(QuickProbeTest, PlainDelegatesAreListItems) {
  const Locator songs = gallery_.Find({.id = "songs"});
  for (const int song : {400, 30}) {
    songs.Select(Cat("Song ", song));
    EXPECT_ELEMENT_STATE(songs, HasProperty("currentIndex", song));
  }
  EXPECT_ELEMENT_COUNT(songs.Find(Role::kListItem, "Song 500"), 0);
  EXPECT_ELEMENT_STATE(songs.Find(Role::kListItem, "Song 30"), Selected());
}

TEST_F(QuickProbeTest, ATreeViewExpands) {
  gallery_.Find({.name = "Fruit"}).Expand();
  EXPECT_ELEMENT_COUNT(gallery_.Find({.name = "Apple"}), 1);
}

TEST_F(QuickProbeTest, WhatAUserCannotSeeOrReachDoesNotCount) {
  EXPECT_ELEMENT_COUNT(gallery_.Find({.name = "Faded"}), 0);
  EXPECT_ELEMENT_COUNT(gallery_.Find({.name = "Done"}), 0);
  gallery_.Find(Role::kButton, "Next").Click();
  gallery_.Find(Role::kButton, "Done").Click();
  ExpectStatus("done");
  EXPECT_THAT(Try([&] { gallery_.Find(Role::kButton, "Shielded").Click({.timeout = 200ms}); }),
              FailsWith(ErrorCode::kElementNotReady, "by the MouseArea \"shield\""));
}

TEST_F(QuickProbeTest, AClickWaitsForTheTransitionOfAStackView) {
  gallery_.Find(Role::kButton, "Push").Click();
  gallery_.Find(Role::kButton, "Pushed").Click();
  ExpectStatus("pushed");
}

TEST_F(QuickProbeTest, ATextThatAPropertyCannotHaveIsAnError) {
  for (const auto& matcher :
       {HasProperty("color", "orange"), HasProperty("transformOrigin", "Centre")}) {
    EXPECT_THAT(Try([&] { EXPECT_ELEMENT_STATE(gallery_.Find({.id = "badge"}), Not(matcher)); }),
                FailsWith(ErrorCode::kInvalidArgument, "can never have the expected text"));
  }
  EXPECT_EQ(gallery_.Find({.id = "main"}).Property<std::string>("title"), "Views");
}

TEST_F(QuickProbeTest, TheItemsInAQuickWidgetFollowTheirWidget) {
  gallery_ = Launch({FORM_QUICK6, "0", SOURCE_DIR "/tests/apps/embedded.qml", "widgets"});
  gallery_.Find({.id = "tabs"}).Select("Second");
  EXPECT_ELEMENT_STATE(gallery_.Find({.id = "tile"}), Not(Enabled()));
  gallery_.Find({.id = "tabs"}).Select("First");
  gallery_.Find({.id = "tile"}).Click();
  EXPECT_ELEMENT_STATE(gallery_.Find({.id = "tile"}), HasProperty("taps", 1));
}

TEST_F(QuickProbeTest, NestedPropertiesAreRead) {
  EXPECT_ELEMENT_STATE(
      gallery_.Find({.id = "badge"}),
      AllOf(HasSize(33, 21), HasProperty("color", "#ff8000"), HasProperty("border.width", 2),
            HasProperty("tags.length", 2), HasProperty("tags", R"(["new","free"])"),
            HasProperty("owner.name", "Ada")));
}

TEST_F(QuickProbeTest, AScreenCheckWaitsForAnAnimationThatShowsNothingAtFirst) {
  const TempFolder baselines;
  KeepBaselinesIn(baselines);
  const Locator badge = gallery_.Find({.id = "badge"});
  Updating([&] { EXPECT_SCREEN_MATCHES(badge, "orange"); });
  badge.Click();
  EXPECT_THAT(FailuresOf([&] { EXPECT_SCREEN_MATCHES(badge, "orange", {.timeout = 1s}); }),
              SizeIs(1));
}

}  // namespace
}  // namespace panecheck::test
