// Processes, files and the shared desktop on Windows.

#include <csignal>
#include <thread>

#include "panecheck/desktop.h"
#include "src/backends/win32/access.h"
#include "src/base/file_lock.h"
#include "src/base/piped_process.h"
#include "src/base/win32/api.h"
#include "src/base/win32/process_tree.h"
#include "tests/backends/win32/invoke.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::Deadline;
using internal::Process;
namespace win32 = internal::win32;

internal::ProcessSpec SpecOf(std::vector<std::string> command,
                             const internal::Variables& more = {}) {
  internal::ProcessSpec spec;
  spec.command = std::move(command);
  spec.environment = CleanEnvironment(more);
  return spec;
}

std::unique_ptr<Process> StartActor(const char* command, const internal::Variables& more = {}) {
  return *Process::Start(SpecOf({ACTOR_WIN32, command}, more));
}

TEST(ProcessTest, ArgumentsArriveAsTheyAre) {
  EXPECT_EQ(RunProgram({ACTOR_WIN32, "arguments", "", "a b", "q\"x", R"(c:\a b\)", R"(\\")",
                        "日本 é", "%PATH%&"})
                .output,
            R"([][a b][q"x][c:\a b\][\\"][日本 é][%PATH%&])");
}

TEST(ProcessTest, AVariableInAnotherLetterCaseReplacesTheInheritedOne) {
  EXPECT_EQ(RunProgram({ACTOR_WIN32, "variable", "TEMP"}, {}, {{"Temp", "日本"}}).output, "日本");
}

TEST(ProcessTest, ABatchFileIsFoundAndGetsItsArgumentsAsText) {
  const TempFolder folder;
  folder.Write("with space/tool.cmd",
               Cat("@\"", internal::Resolved(ACTOR_WIN32).string(), "\" arguments %*\r\n"));
  const std::string tool = (folder / "with space/tool").string();
  EXPECT_EQ(RunProgram({tool, "a b", "x&y"}).output, "[a b][x&y]");
  EXPECT_THAT(RunProgram({tool, "%PATH%"}).output, HasSubstr("which cmd.exe would act on"));
}

TEST(ProcessTest, KeepsTheEndOfAFlood) {
  const std::string output = RunProgram({ACTOR_WIN32, "flood"}).output;
  EXPECT_EQ(output.size(), size_t{4} << 20);
  EXPECT_TRUE(output.ends_with("the end"));
}

TEST(ProcessTest, MegabytesGoInAndOutAtOnce) {
  const std::string input = std::string(3'000'000, 'x') + "\r\n\x1a end";
  const auto finished = RunToEnd(SpecOf({ACTOR_WIN32, "cat"}), input, 1 << 30, Deadline(1min));
  ASSERT_EQ(finished.status(), absl::OkStatus());
  EXPECT_TRUE(finished->output == input);
}

class DescendantTest : public testing::TestWithParam<const char*> {};

INSTANTIATE_TEST_SUITE_P(That, DescendantTest, testing::Values("orphan", "breakaway"),
                         [](const auto& info) { return info.param; });

TEST_P(DescendantTest, IsOwnedAndEndedAlthoughItDetached) {
  const auto process = StartActor(GetParam());
  ASSERT_THAT(process->WaitForExit(Deadline(30s)),
              testing::Optional(testing::Field(&ExitStatus::code, 0)));
  const int orphan = std::stoi(process->Output());
  EXPECT_FALSE(process->finished());
  EXPECT_TRUE(process->Owns(orphan));
  EXPECT_FALSE(process->Owns(internal::OwnProcessId()));
  const internal::UniqueFd watched =
      win32::Own(OpenProcess(SYNCHRONIZE, FALSE, static_cast<DWORD>(orphan)));
  process->End(50ms);
  EXPECT_TRUE(WaitUntilReadable({watched.get()}, Deadline(10s)));
}

TEST(ProcessTest, NothingOutlivesATestThatIsKilled) {
  const auto test = StartActor("hold");
  ASSERT_EVENTUALLY(internal::Split(test->Output(), '\n'), SizeIs(4), {.timeout = 30s});
  const std::vector<std::string> told = internal::Split(test->Output(), '\n');
  const auto open = [](DWORD access, const std::string& id) {
    return win32::Own(OpenProcess(access, FALSE, std::stoul(id)));
  };
  const internal::UniqueFd program = open(SYNCHRONIZE, told[1]);
  EXPECT_TRUE(internal::IsFolder((TempFolder(), told[2])));
  ASSERT_NE(TerminateProcess(win32::HandleOf(open(PROCESS_TERMINATE, told[0])), 1), 0);
  EXPECT_TRUE(WaitUntilReadable({program.get()}, Deadline(10s)));
  EXPECT_EVENTUALLY(internal::Exists((TempFolder(), told[2])), false);
}

TEST(ProcessTest, ACrashReadsAsItsSignalAndAQuitIsAskedFor) {
  Desktop desktop;
  const App crashing = desktop.Start({PROBE});
  crashing.MainWindow().Press("F12");
  EXPECT_EQ(crashing.WaitForExit()->signal, SIGSEGV);
  const App asked = desktop.Start({PROBE, "--ask-on-close"});
  asked.MainWindow();
  asked.Terminate({.timeout = 30s});
  EXPECT_EQ(asked.WaitForExit()->code, 0);
}

TEST(FilesTest, APathMayBeLongAndInAnyScript) {
  const TempFolder folder;
  const Path deep = Path(std::string(150, 'a')) / std::string(150, 'b') / "日本 😀.txt";
  EXPECT_TRUE(win32::LongPath(folder / deep).starts_with(LR"(\\?\)"));
  folder.Write(deep, "old");
  folder.Write(deep, "new");
  EXPECT_EQ(folder.Read(deep), "new");
  EXPECT_THAT(folder.Files(), ElementsAre(deep.generic_string()));
  EXPECT_TRUE(internal::IsInside(folder / deep, folder.path()));
  EXPECT_EQ(internal::RemoveTree(folder / *deep.begin()), absl::OkStatus());
  EXPECT_THAT(folder.Files(), IsEmpty());
}

TEST(FilesTest, AReadOnlyFileIsNotReplacedAndAMissingOneIsNamed) {
  const TempFolder folder;
  SetFileAttributesW(folder.Write("f", "old").c_str(), FILE_ATTRIBUTE_READONLY);
  EXPECT_THAT(internal::WriteFile(folder / "f", "new"), IsError("attrib -r"));
  EXPECT_THAT(internal::ReadFile(folder / "é", 9).status(), IsError("\\é: "));
}

TEST(FilesTest, ALockIsSeenAndKeepsNobodyFromReading) {
  const TempFolder folder;
  const Path file = folder.Write("journal", "text");
  absl::StatusOr<internal::UniqueFd> lock = internal::LockFile(file);
  EXPECT_TRUE(internal::IsLocked(file));
  EXPECT_EQ(folder.Read("journal"), "text");
  lock->Reset();
  EXPECT_FALSE(internal::IsLocked(file));
}

TEST(DesktopLockTest, AnotherProcessTreeWaitsAndAChildDoesNot) {
  auto desktop = std::make_unique<Desktop>();
  desktop->Monitors();
  auto child = StartActor("desktop");
  EXPECT_EVENTUALLY(child->Output(), HasSubstr("my turn"), {.timeout = 30s});
  const auto stranger = StartActor("desktop", {{win32::kProcessTreeVariable, "another"}});
  EXPECT_EVENTUALLY(stranger->Output(), HasSubstr("waiting for the desktop, which windows_test"),
                    {.timeout = 30s});
  desktop.reset();
  EXPECT_CONSISTENTLY(stranger->Output(), Not(HasSubstr("my turn")), {.duration = 300ms});
  child.reset();  // It is killed, and so lets go of nothing itself.
  EXPECT_EVENTUALLY(stranger->Output(), HasSubstr("my turn"), {.timeout = 30s});
}

TEST(AccessTest, ASessionWithoutAScreenIsNamed) {
  const HWINSTA ours = GetProcessWindowStation();
  ASSERT_NE(SetProcessWindowStation(CreateWindowStationW(nullptr, 0, WINSTA_ALL_ACCESS, nullptr)),
            0);
  EXPECT_THAT(Try([] { Desktop().Launch({PROBE}); }),
              FailsWith(ErrorCode::kDisplayLost, "as in a service or an SSH session"));
  SetProcessWindowStation(ours);
}

// As when the screen is locked, the input goes to another desktop than ours.
TEST(AccessTest, ADesktopWithoutInputIsNamed) {
  EXPECT_EQ(win32::RequireInteractiveDesktop(), absl::OkStatus());
  std::thread([] {
    ASSERT_NE(SetThreadDesktop(CreateDesktopW(L"aside", nullptr, nullptr, 0, GENERIC_ALL, nullptr)),
              0);
    EXPECT_THAT(win32::RequireInteractiveDesktop(), IsError("The desktop is locked"));
  }).join();
}

// Wine runs every process at one level, so only the rule is tested.
TEST(AccessTest, AnElevatedTargetIsNamed) {
  constexpr DWORD kUser = SECURITY_MANDATORY_MEDIUM_RID;
  constexpr DWORD kAdministrator = SECURITY_MANDATORY_HIGH_RID;
  const int id = internal::OwnProcessId();
  EXPECT_THAT(win32::CompareIntegrity(kUser, kAdministrator, id),
              IsError("windows_test runs elevated"));
  EXPECT_EQ(win32::CompareIntegrity(kAdministrator, kUser, id), absl::OkStatus());
  EXPECT_EQ(win32::RequireNotElevated(id), absl::OkStatus());
}

TEST(WishesTest, MoreThanTheMachineHasIsAFailure) {
  EXPECT_THAT(Try([] {
                Desktop({.size = {16000, 900}}).Monitors();
              }),
              FailsWith(ErrorCode::kUnsupported, "asks for a screen of 16000x900"));
  EXPECT_THAT(Try([] { Desktop({.scale = 4}).Monitors(); }),
              FailsWith(ErrorCode::kUnsupported, "400%"));
  EXPECT_THAT(Try([] {
                Desktop({.monitors = std::vector<Rect>(9, {0, 0, 99, 99})}).Monitors();
              }),
              FailsWith(ErrorCode::kMonitorNotFound, "asks for 9 monitors"));
}

TEST(DesktopLockTest, AKeyThatAKilledTestLeftDownIsReleased) {
  Desktop().Monitors();
  keybd_event(VK_LSHIFT, 0, 0, 0);
  ASSERT_EVENTUALLY(GetAsyncKeyState(VK_SHIFT) < 0, true);
  Desktop desktop;
  desktop.Monitors();
  EXPECT_EVENTUALLY(GetAsyncKeyState(VK_SHIFT) < 0, false);
}

TEST(StillnessTest, TheUsersSettingsComeBack) {
  Desktop().Monitors();  // After a test that was killed, this is what brings them back.
  const UINT before = GetCaretBlinkTime();
  {
    Desktop desktop;
    desktop.Monitors();
    EXPECT_EQ(GetCaretBlinkTime(), INFINITE);
  }
  EXPECT_EQ(GetCaretBlinkTime(), before);
}

TEST(HandlesTest, AnItemMayBeNamedAfterItsMenuAndAFileNameHasItsLabel) {
  Desktop desktop;
  const Window form = desktop.Launch({FORM_WIN32});
  form.ClickMenu({"File", "File"});
  EXPECT_ELEMENT_COUNT(form.Find(Role::kText, "Last: new"), 1);
  form.ClickMenu({"File", "Open"});
  EXPECT_ELEMENT_STATE(form.Dialog().Find(Role::kComboBox, "File name"), Enabled());
}

TEST(MsaaTest, AWindowThatDescribesItselfIsReadAndDriven) {
  Desktop desktop;
  const App app = desktop.Start({PROBE});
  const Locator drawing = app.MainWindow().Find(Role::kGroup, "Drawing");
  drawing.Find(Role::kButton, "Square").Click();
  Invoke(drawing.Find(Role::kButton, "Square"));
  EXPECT_EVENTUALLY(app.Output(), AllOf(HasSubstr("press 1 at 20,20"), HasSubstr("invoked 1")));
  drawing.Find(Role::kSlider, "Note").SetValue(7);
  EXPECT_EQ(drawing.Find(Role::kSlider).Value(), 7);
}

}  // namespace
}  // namespace panecheck::test
