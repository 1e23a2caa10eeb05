#include <panecheck/desktop.h>

namespace pc = panecheck;

class MixerTest : public pc::DesktopTest {};

TEST_F(MixerTest, MutingSilencesTheOutput) {
  const pc::Window mixer = Launch({MIXER});
  const pc::Locator status = mixer.Find({.name_contains = "Playing"});
  mixer.Find(pc::Role::kSlider, "Volume").SetValue(80);
  mixer.Find(pc::Role::kComboBox, "Output").Select("Headphones");
  EXPECT_ELEMENT_STATE(status, pc::HasText("Playing at 80 on output 1"));
  mixer.Find(pc::Role::kCheckBox, "Mute").Check();
  EXPECT_ELEMENT_STATE(status, pc::HasText("Playing at 0 on output 1"));
}
