// What happens when a test process or one of its servers dies, is missing, or is not ours.

#include <csignal>

#include "panecheck/desktop.h"
#include "src/base/linux/proc_files.h"
#include "src/base/process.h"
#include "tests/support/processes.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using internal::ProcessName;

bool IsAlive(int pid) {
  char state = 'Z';
  internal::ParentOf(pid, &state);
  return state != 'Z';
}

void KillOurs(const std::string& name) {
  for (const int pid : DescendantsCalled(getpid(), name)) kill(pid, SIGKILL);
}

Finished RunSampleSuite(const std::string& filter, const internal::Variables& more = {},
                        const char* flag = "--gtest_repeat=1") {
  const TempFolder results;
  return RunProgram({SAMPLE_SUITE, "--gtest_filter=" + filter, flag,
                     Cat("--panecheck_results=", results.path().string())},
                    {}, more);
}

struct Death {
  const char* name;
  int signal;
  bool whole_tree;
};

class SuddenEndTest : public testing::TestWithParam<Death> {};

TEST_P(SuddenEndTest, NothingOutlivesTheTestProcess) {
  internal::ProcessSpec spec;
  spec.command = {SAMPLE_SUITE, "--gtest_filter=Live.Hangs"};
  spec.environment = CleanEnvironment();
  const auto suite = *internal::Process::Start(spec);
  ASSERT_EVENTUALLY(suite->Output(), HasSubstr("ready"), {.timeout = 1min});
  std::vector<Path> files;
  for (const std::string& line : internal::Split(suite->Output(), '\n')) {
    if (line.starts_with("HOME ")) files.push_back(Path(line.substr(5)).parent_path());
    if (line.starts_with("DISPLAY :")) files.emplace_back("/tmp/.X11-unix/X" + line.substr(9));
  }
  ASSERT_THAT(files, AllOf(SizeIs(2), testing::Each(testing::Truly(internal::Exists))));
  const std::vector<int> descendants = DescendantsOf(suite->pid());
  ASSERT_THAT(descendants, testing::Contains(testing::ResultOf(ProcessName, "Xvfb")));

  if (GetParam().whole_tree) {
    for (const int pid : descendants) kill(pid, SIGSTOP);
    for (const int pid : descendants) kill(pid, SIGKILL);
  }
  kill(suite->pid(), GetParam().signal);
  EXPECT_EVENTUALLY(descendants, testing::Each(Not(testing::Truly(IsAlive))));
  EXPECT_EVENTUALLY(suite->finished(), true);
  EXPECT_THAT(files, testing::Each(Not(testing::Truly(internal::Exists))));
}

INSTANTIATE_TEST_SUITE_P(By, SuddenEndTest,
                         testing::Values(Death{"Kill", SIGKILL, false},
                                         Death{"Crash", SIGABRT, false},
                                         Death{"TreeKillAsByCtest", SIGKILL, true}),
                         [](const auto& info) { return info.param.name; });

class LifetimeTest : public DesktopTest {};

TEST_F(LifetimeTest, ADeadXServerIsOneFailure) {
  const Window window = Launch({PROBE});
  KillOurs("Xvfb");
  const auto failures = FailuresOf([&] {
    EXPECT_WINDOW_STATE(window, Maximized());
    window.Type("x");
    EXPECT_SCREEN_MATCHES(window, "x");
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_THAT(failures[0].message(),
              HasSubstr("The X server has died. Xvfb was killed by signal 9"));
}

TEST_F(LifetimeTest, WithoutItsWindowManagerADesktopShowsNothing) {
  const Window window = Launch({PROBE});
  window.Capture();  // Now no action is left that would ask the manager.
  KillOurs("openbox");
  EXPECT_EVENTUALLY(DescendantsCalled(getpid(), "openbox"), IsEmpty());
  const auto failures = FailuresOf([&] {
    EXPECT_WINDOW_STATE(window, Maximized());
    EXPECT_SCREEN_MATCHES(window, "x");
  });
  ASSERT_THAT(failures, SizeIs(1));
  EXPECT_THAT(failures[0].message(), HasSubstr("openbox was killed by signal 9"));
}

TEST_F(LifetimeTest, AMissingXServerNamesItsPackageAndLaterTestsRun) {
  const TempFolder tools;
  std::filesystem::create_symlink(*internal::FindProgram("dbus-daemon", ""), tools / "dbus-daemon");
  const Finished run = RunSampleSuite("Live.Launches:Still.Negated", {{"PATH", tools.path()}});
  EXPECT_THAT(run.output,
              AllOf(HasSubstr("Xvfb is not installed"), HasSubstr("apt-get install xvfb"),
                    HasSubstr("PASSED  ] 1 test"), HasSubstr("1 FAILED TEST")));
  EXPECT_THAT(internal::Split(run.output, '\n'),
              testing::Contains(testing::EndsWith(": Failure")).Times(1));

  const Finished doctor = RunProgram({PANECHECK_PROGRAM, "doctor"}, {}, {{"PATH", tools.path()}});
  EXPECT_EQ(doctor.code, 1);
  EXPECT_THAT(doctor.output, HasSubstr("sudo apt-get install xvfb openbox"));
}

TEST_F(LifetimeTest, DoctorFindsThisMachineFit) {
  const Finished doctor = RunProgram({PANECHECK_PROGRAM, "doctor", "--json"});
  EXPECT_EQ(doctor.code, 0);
  EXPECT_THAT(doctor.output, AllOf(HasSubstr("\n  \"ok\": true"), HasSubstr("captured 1600x600")));
}

TEST_F(LifetimeTest, ACrashThatNoCheckSawFailsTheTest) {
  const Finished run = RunSampleSuite("Live.MissesACrash");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output,
              HasSubstr("The program failed during the test.\n  probe was killed by signal 6"));
}

TEST_F(LifetimeTest, ACrashOnASharedDesktopFailsTheTestThatCausedIt) {
  const Finished run = RunSampleSuite("SharedCrash.*");
  EXPECT_EQ(run.code, 1);
  EXPECT_THAT(run.output, AllOf(HasSubstr("[  FAILED  ] SharedCrash.Crashes"),
                                HasSubstr("[       OK ] SharedCrash.GoesOn")));
}

TEST_F(LifetimeTest, HeldKeysAreReleasedBetweenTests) {
  const Finished run = RunSampleSuite("Shared.*", {}, "--gtest_repeat=2");
  EXPECT_EQ(run.code, 0) << run.output;
}

TEST_F(LifetimeTest, OnTheCurrentDisplayATestClosesOnlyWhatItOpened) {
  const Window users_own = Launch({PROBE, "--title=Resident"});
  const App test =
      Start({SAMPLE_SUITE, "--gtest_filter=Live.Hangs", "--panecheck_display=current"});
  const Window visitor = desktop().WaitForWindow(HasTitle("Probe"), {.timeout = 1min});
  test.Terminate();
  EXPECT_WINDOW_STATE(visitor, Closed());
  const App second =
      Start({SAMPLE_SUITE, "--gtest_filter=Live.Launches", "--panecheck_display=current"});
  EXPECT_EQ(second.WaitForExit({.timeout = 1min})->code, 0) << second.Output();
  EXPECT_EVENTUALLY(desktop().Windows(), ElementsAre(users_own));

  EXPECT_THAT(
      RunSampleSuite("Live.Launches", {{"DISPLAY", ""}}, "--panecheck_display=current").output,
      HasSubstr("DISPLAY is not set"));
}

}  // namespace
}  // namespace panecheck::test
