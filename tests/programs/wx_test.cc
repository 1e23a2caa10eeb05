// Programs made with wxWidgets.

#include "tests/programs/programs.h"

namespace panecheck::test {
namespace {

TEST_F(Programs, Audacity) {
  desktop().OnWindow(HasTitle(testing::AnyOf(StartsWith("Welcome"), StartsWith("What's new"))),
                     [](const Window& welcome) { welcome.Close(); });
  // Older versions warn that a project is no audio file.
  desktop().OnWindow(HasTitle("Warning"),
                     [](const Window& warning) { warning.Find(Role::kButton, "OK").Click(); });
  // Its helper that scans for plugins crashes on any desktop.
  const Window audacity = Launch({"audacity"}, {.allow_faults = true});
  audacity.ClickMenu({"Generate", "Tone"});
  const Window tone = audacity.Dialog();
  tone.Find(Role::kComboBox, "Waveform").Select("Square");
  tone.Find(Role::kEdit, "Frequency (Hz)").SetValue("220");
  tone.Find({.role = Role::kButton, .name_pattern = "Generate|OK"}).Click();
  EXPECT_ELEMENT_STATE(audacity.Find({.description = "Undo (Ctrl+Z)"}), Enabled());
  audacity.ClickMenu({"Edit", "Undo Tone"});
  audacity.ClickMenu({"Edit", "Redo Tone"});
  audacity.ClickMenu({"File", "Save Project", "Save Project As"});
  audacity.ChooseFile("tone.aup3");
  EXPECT_WINDOW_STATE(audacity, HasTitle("tone"));
}

TEST_F(Programs, Poedit) {
  const Utf8Path file = desktop().WriteHomeFile("de.po", R"(msgid ""
msgstr "Language: de\nContent-Type: text/plain; charset=UTF-8\n"

msgid "Open"
msgstr ""

msgid "Close"
msgstr ""
)");
  const Window editor = Launch({"poedit", file.string()});
  editor.Find(Role::kDataItem, "Close").Click();
  editor.Find(Role::kEdit).Below(editor.Find(Role::kText, "Translation")).Type("Schließen");
  editor.Find(Role::kDataItem, "Open").Click();
  editor.ClickMenu({"Edit", "Copy from Source Text"});
  editor.ClickMenu({"Translation", "Properties"});
  const Window properties = editor.Dialog();
  properties.Find(Role::kEdit, "Project name and version").SetValue("Shop 1");
  properties.Find(Role::kButton, "OK").Click();
  editor.ClickMenu({"File", "Save"});
  EXPECT_EVENTUALLY(
      desktop().ReadHomeFile("de.po"),
      testing::AllOf(HasSubstr("Schließen"), HasSubstr("msgstr \"Open\""), HasSubstr("Shop 1")));
}

TEST_F(Programs, FileZilla) {
  desktop().OnWindow(HasTitle(StartsWith("Welcome")),
                     [](const Window& welcome) { welcome.Close(); });
  const Window client = Launch({"filezilla"});
  client.ClickMenu({"File", "Site Manager"});
  const Window sites = client.Dialog();
  sites.Find(Role::kButton, "New site").Click();
  sites.Type("Backup\n");
  sites.Find(Role::kEdit, "Host").SetValue("backup.invalid");
  sites.Find(Role::kEdit, "Port").SetValue("2121");
  sites.Find(Role::kComboBox, "Logon Type").Select("Anonymous");
  sites.Find(Role::kTab).Select("Transfer Settings");
  sites.Find(Role::kRadioButton, "Passive").Check();
  sites.Find(Role::kButton, "OK").Click();
  sites.Dialog().Find(Role::kButton, "OK").Click();  // It asks whether to remember passwords.
  EXPECT_EVENTUALLY(
      desktop().ReadHomeFile(".config/filezilla/sitemanager.xml"),
      testing::AllOf(HasSubstr("Backup"), HasSubstr("2121"), HasSubstr("MODE_PASSIVE")));
}

}  // namespace
}  // namespace panecheck::test
