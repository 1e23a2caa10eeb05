// Programs made with GTK 4 and libadwaita.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

// GNOME has renamed the button between Debian 12 and 13.
std::string MainMenuOf(const Window& window, const char* old_name) {
  return *window.Find(Role::kButton, "Main Menu").Count() == 1 ? "Main Menu" : old_name;
}

TEST_F(Programs, GnomeCalculator) {
  // Without this setting it would download exchange rates.
  desktop().WriteHomeFile(".config/glib-2.0/settings/keyfile",
                          "[org/gnome/calculator]\nrefresh-interval=0\n");
  const Window calculator = Launch({"gnome-calculator"});
  for (const char* key : {"1", "2", "×", "3", "="}) calculator.Find(Role::kButton, key).Click();
  EXPECT_ELEMENT_COUNT(calculator.Find(Role::kList).Find(Role::kText, "36"), 1);
  calculator.ClickMenu({MainMenuOf(calculator, "Primary menu"), "Preferences"});
  const Window preferences = calculator.Dialog();
  const Locator unit =
      preferences.Find({.role = Role::kComboBox, .name_pattern = "(?i)angle units"});
  unit.Select("Radians");
  preferences.Close();
  const Locator display = calculator.Find(Role::kEdit).First();
  display.SetValue("cos 1");
  display.Press("Enter");
  EXPECT_ELEMENT_COUNT(calculator.Find(Role::kList).Find(Role::kText, "0.540302306"), 1);
}

TEST_F(Programs, GnomeTextEditor) {
  const Window editor = Launch({"gnome-text-editor"});
  editor.Type("milk\nbread\n");
  editor.ClickMenu({MainMenuOf(editor, "Menu"), "Save As"});
  editor.ChooseFile("list.txt");
  EXPECT_EVENTUALLY(desktop().ReadHomeFile("list.txt"), StartsWith("milk\nbread\n"));
  const Locator text = editor.Find(Role::kEdit).Largest();
  text.Type("eggs");
  // Only later versions ask.
  desktop().OnWindow(HasTitle(StartsWith("Discard Changes")), [](const Window& question) {
    question.Find(Role::kButton, "Discard").Click();
  });
  editor.ClickMenu({MainMenuOf(editor, "Menu"), "Discard Changes"});
  EXPECT_ELEMENT_STATE(text, HasText("milk\nbread\n"));
  text.Type("tea");
  editor.CloseDiscardingChanges();
}

TEST_F(Programs, GnomeClocks) {
  const Window clocks = Launch({"gnome-clocks"}, {.clock = "2030-01-31 09:30"});
  clocks.Find(Role::kTabItem, "Alarms").Select();
  clocks.Find(Role::kButton, "Add Alarm").Last().Click();
  const Window alarm = clocks.Dialog();
  alarm.Find(Role::kSpinner).First().SetValue(7);
  alarm.Find(Role::kEdit, "Name").Type("Gym");
  alarm.Find(Role::kButton, "Add").Click();
  EXPECT_WINDOW_STATE(alarm, Closed());
  EXPECT_ELEMENT_COUNT(clocks.Find({.role = Role::kText, .name_contains = "Gym"}), 1);
  clocks.Find(Role::kTabItem, "Stopwatch").Select();
  clocks.Find(Role::kButton, "Start").Click();
  clocks.Find(Role::kButton, "Pause").Click();
  EXPECT_ELEMENT_STATE(clocks.Find(Role::kButton, "Resume"), Enabled());
}

}  // namespace
}  // namespace panecheck::test
