// Programs that are not on PATH, and programs that the system starts for a launcher.

#include <thread>

#include "panecheck/agent.h"
#include "panecheck/desktop.h"
#include "panecheck/tools.h"
#include "src/base/process.h"
#include "src/base/win32/api.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::UniqueFd;
using internal::win32::HandleOf;
using internal::win32::Own;
using internal::win32::Widen;

// An entry under App Paths, while it lives.
class Registration {
 public:
  Registration(const std::string& name, const std::string& file, const std::string& folders)
      : key_(LR"(Software\Microsoft\Windows\CurrentVersion\App Paths\)" + Widen(name)) {
    Set(nullptr, Widen(file));
    Set(L"Path", Widen(folders));
  }
  ~Registration() { RegDeleteKeyW(root_, key_.c_str()); }

 private:
  void Set(const wchar_t* name, const std::wstring& text) const {
    RegSetKeyValueW(root_, key_.c_str(), name, REG_EXPAND_SZ, text.c_str(),
                    static_cast<DWORD>((text.size() + 1) * sizeof(wchar_t)));
  }

  HKEY root_ = HKEY_CURRENT_USER;  // NOLINT(performance-no-int-to-ptr)
  std::wstring key_;
};

TEST(LaunchTest, ARegisteredProgramIsFoundAndGetsItsOwnPath) {
  const Registration entry("panecheck-actor.exe",
                           Cat('"', internal::Resolved(ACTOR_WIN32).string(), '"'),
                           "%SystemDrive%\\own");
  EXPECT_THAT(RunProgram({"Panecheck-Actor", "variable", "PATH"}).output,
              testing::StartsWith(internal::GetVariable("SystemDrive") + "\\own;"));
}

// Plays the part of Windows that starts a packaged app: outside the job of the launcher.
class LauncherTest : public McpTest {
 protected:
  ~LauncherTest() override {
    if (system_.joinable()) system_.join();
    if (started_.valid()) TerminateProcess(HandleOf(started_), 0);
  }

  void StartOutside(const Path& program, const std::string& arguments) {
    STARTUPINFOW startup = {};
    startup.cb = sizeof startup;
    PROCESS_INFORMATION made = {};
    std::wstring line = Widen("program " + arguments);
    ASSERT_NE(CreateProcessW(internal::Resolved(program).c_str(), line.data(), nullptr, nullptr,
                             FALSE, DETACHED_PROCESS, nullptr, nullptr, &startup, &made),
              0);
    CloseHandle(made.hThread);
    started_ = Own(made.hProcess);
  }

  void OnLaunch(std::function<void()> work) {
    system_ = std::thread([this, work = std::move(work)] {
      if (WaitUntilReadable({event_.get()}, internal::Deadline(1min))) work();
    });
  }

  bool HasEnded(std::chrono::milliseconds wait_limit) const {
    return WaitUntilReadable({started_.get()}, internal::Deadline(wait_limit));
  }

  const std::string name_ = Cat("panecheck-launcher-", internal::OwnProcessId());
  const UniqueFd event_ = Own(CreateEventA(nullptr, FALSE, FALSE, name_.c_str()));
  std::unique_ptr<Desktop> desktop_ = std::make_unique<Desktop>();
  UniqueFd started_;
  std::thread system_;
};

TEST_F(LauncherTest, TheProgramThatItStartsTakesItsPlaceAndEndsWithTheDesktop) {
  OnLaunch([&] { StartOutside(PROBE, "--title=Started"); });
  const App app = desktop_->Start({ACTOR_WIN32, "launcher", name_});
  EXPECT_WINDOW_STATE(app.MainWindow(), AllOf(HasTitle("Started"), Focused()));
  system_.join();
  EXPECT_EQ(app.Running(), true);
  desktop_.reset();
  EXPECT_TRUE(HasEnded(10s));
}

TEST_F(LauncherTest, ACrashOfThatProgramIsSeen) {
  OnLaunch([&] { StartOutside(PROBE, ""); });
  const App app = desktop_->Start({ACTOR_WIN32, "launcher", name_});
  app.MainWindow().Press("F12");
  EXPECT_TRUE(internal::IsCrash(*app.WaitForExit()));
}

TEST_F(LauncherTest, TheAppToolFollowsItToo) {
  OnLaunch([&] { StartOutside(PROBE, "--title=Started"); });
  Connect(DesktopTools(*desktop_));
  EXPECT_THAT(
      CallTool("app", {{"programPath", ACTOR_WIN32}, {"arguments", "launcher " + name_}}).result,
      HasSubstr("Started"));
}

TEST_F(LauncherTest, AWindowOfSomeOlderProgramIsLeftAlone) {
  StartOutside(PROBE, "--title=Stranger");
  const auto handle =
      static_cast<int>(desktop_->WaitForWindow(HasTitle("Stranger")).State()->handle);
  const auto stranger = static_cast<HWND>(HandleOf(handle));
  ShowWindow(stranger, SW_HIDE);
  OnLaunch([&] { ShowWindow(stranger, SW_SHOW); });
  EXPECT_THAT(Try([&] {
                desktop_->Launch({ACTOR_WIN32, "launcher", name_}, {.timeout = 2s});
              }),
              FailsWith(ErrorCode::kProgramExited, "actor_win32 exited with status 0"));
  desktop_.reset();
  EXPECT_FALSE(HasEnded(300ms));
}

TEST_F(LauncherTest, AFrameBelongsToTheAppInIt) {
  desktop_->Start({PROBE, "--class=ApplicationFrameWindow", "--title=Framed"});
  HWND frame = nullptr;
  ASSERT_EVENTUALLY(IsWindowVisible(frame = FindWindowW(nullptr, L"Framed")) != 0, true,
                    {.timeout = 30s});
  EXPECT_THAT(*desktop_->Windows(HasTitle("Framed")), IsEmpty()) << "It has no app yet.";
  OnLaunch([&] { StartOutside(ACTOR_WIN32, Cat("content ", HandleToLong(frame))); });
  const App app = desktop_->Start({ACTOR_WIN32, "launcher", name_});
  EXPECT_WINDOW_STATE(app.MainWindow(), AllOf(HasTitle("Framed"), HasProcessName("actor_win32")));
  system_.join();
  EXPECT_EQ(app.process_id(), static_cast<int>(GetProcessId(HandleOf(started_))));
}

}  // namespace
}  // namespace panecheck::test
