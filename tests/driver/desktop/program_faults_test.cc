// The ways in which a program goes wrong while every assertion of its test holds.

#include <csignal>

#include "panecheck/desktop.h"
#include "src/driver/desktop/error_boxes.h"
#include "tests/support/support.h"

namespace panecheck::test {
namespace {

using Command = std::vector<std::string>;

// Qt and the libraries below it have leaks of their own.
const LaunchOptions kNoLeakCheck = {.environment = {{"ASAN_OPTIONS", "detect_leaks=0"}},
                                    .timeout = 1min};

Command Wrapped(Command command, const char* script = "\"$@\"; exit 0") {
  command.insert(command.begin(), {"sh", "-c", script, "sh"});
  return command;
}

// A whole test that launches the program, and clicks its button.
Outcome ClickSave(const Command& command, const LaunchOptions& options = {}) {
  return Try([&] {
    Desktop().Launch(command, options).Find(Role::kButton, "Save").Click({.timeout = 1min});
  });
}

auto Fails(const testing::Matcher<const std::string&>& message) {
  return FailsWith(ErrorCode::kProgramExited, message);
}

TEST(ProgramFaultsTest, ASoundProgramPasses) {
  EXPECT_THAT(ClickSave({FAULTY_QT}).message, "");
  EXPECT_THAT(ClickSave({FAULTY_ASAN}, kNoLeakCheck).message, "");
}

TEST(ProgramFaultsTest, ACrashInTheSlotOfTheLastClickHasItsStack) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "crash"}),
              Fails(AllOf(HasSubstr("faulty_qt was killed by signal 11"),
                          testing::ContainsRegex("#0 .*WriteThroughNull.* at .*memory_bugs.cc:"),
                          HasSubstr("QAbstractButton"))));
}

TEST(ProgramFaultsTest, OtherKindsOfCrashHaveAStackToo) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "thread-crash"}),
              Fails(HasSubstr("WriteThroughNull")));
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "recursion"}), Fails(HasSubstr("Recurse")));
  EXPECT_THAT(ClickSave({FAULTY_QT, "start", "crash"}), Fails(HasSubstr("WriteThroughNull")));
}

TEST(ProgramFaultsTest, ACrashHandlerOrAWorkerCannotHideACrash) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "handled-crash"}),
              Fails(AllOf(HasSubstr("signal 11"), HasSubstr("WriteThroughNull"))));
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "child-crash"}), Fails(HasSubstr("signal 11")));
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "survived-signal"}).message, "");
}

TEST(ProgramFaultsTest, AProgramWithoutAWindowIsCheckedToo) {
  EXPECT_THAT(Try([] { Desktop().Start({"false"}); }), Fails(HasSubstr("exited with status 1")));
}

TEST(ProgramFaultsTest, AnExitSoonAfterTheLastClickFails) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "exit", "200"}),
              Fails(AllOf(HasSubstr("exited with status 1"), HasSubstr("| fatal: the database"))));
}

TEST(ProgramFaultsTest, AHangSoonAfterTheLastClickFails) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "hang", "200"}),
              FailsWith(ErrorCode::kNotResponding, "does not respond"));
}

TEST(ProgramFaultsTest, TheProcessWithTheWindowIsWatched) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "daemon", "crash"}), Fails(HasSubstr("signal 11")));
  EXPECT_THAT(ClickSave(Wrapped({FAULTY_QT, "click", "exit"})),
              Fails(HasSubstr("faulty_qt exited with status 1")));
  EXPECT_THAT(ClickSave(Wrapped({FAULTY_ASAN, "click", "exit"}), kNoLeakCheck),
              Fails(HasSubstr("faulty_asan exited with status 1")));
}

TEST(ProgramFaultsTest, WaitForExitGivesTheStatusThatAWrapperHides) {
  Desktop desktop;
  const App app = desktop.Start(Wrapped({FAULTY_QT, "click", "crash"}));
  app.MainWindow().Find(Role::kButton).Click();
  EXPECT_EQ(app.WaitForExit()->signal, SIGSEGV);
}

TEST(ProgramFaultsTest, ACrashAfterCloseFails) {
  for (const char* fault : {"crash", "exit"}) {
    const Outcome outcome = Try([&] {
      Desktop desktop;
      const Window window = desktop.Launch({FAULTY_QT, "exit", fault, "100"});
      window.Close();
      EXPECT_WINDOW_STATE(window, Closed());
    });
    EXPECT_THAT(outcome, Fails(HasSubstr("failed during the test"))) << fault;
  }
}

TEST(ProgramFaultsTest, AtTheEndOfTheTestOnlyACrashCounts) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "exit", "crash", "100"}),
              Fails(HasSubstr("when it was closed at the end of the test")));
  // Many programs exit with 1 when their window is closed without an answer.
  EXPECT_THAT(ClickSave({FAULTY_QT, "exit", "exit"}).message, "");
}

TEST(ProgramFaultsTest, ADebuggerCanAttachOnRequest) {
  Desktop desktop;
  const auto status_of = [&](const LaunchOptions& options) {
    const int process = desktop.Launch({FAULTY_QT}, options).State()->process_id;
    return internal::ReadFile(Cat("/proc/", process, "/status"), 1 << 16).value();
  };
  EXPECT_THAT(status_of({.allow_debugger = true}), HasSubstr("TracerPid:\t0\n"));
  EXPECT_THAT(status_of({}), Not(HasSubstr("TracerPid:\t0\n")));
}

TEST(SanitizerReportsTest, AreInTheMessageEvenIfAWrapperDiscardsThem) {
  EXPECT_THAT(
      ClickSave(Wrapped({FAULTY_ASAN, "click", "use-after-free"}, "\"$@\" 2>/dev/null; exit 0"),
                kNoLeakCheck),
      Fails(AllOf(HasSubstr("AddressSanitizer: heap-use-after-free"), HasSubstr("ReadAfterFree"),
                  HasSubstr("SUMMARY: "))));
}

TEST(SanitizerReportsTest, FailAProgramThatGoesOn) {
  EXPECT_THAT(ClickSave({FAULTY_ASAN, "click", "overflow"}, kNoLeakCheck),
              Fails(HasSubstr("runtime error: signed integer overflow")));
  EXPECT_THAT(ClickSave({FAULTY_TSAN, "start", "race"}, {.timeout = 1min}),
              Fails(HasSubstr("ThreadSanitizer")));
}

TEST(SanitizerReportsTest, ALeakIsFoundAndCanBeSuppressed) {
  EXPECT_THAT(
      ClickSave({FAULTY_ASAN, "click", "leak"}, {.timeout = 1min}),
      Fails(AllOf(HasSubstr("LeakSanitizer: detected memory leaks"), HasSubstr("LoseMemory"))));
  // The path counts from the test's working folder, though the program runs in another one.
  const TempFolder folder;
  folder.Write("known.supp", "leak:LoseMemory\nleak:.so\nleak:<unknown module>\n");
  const auto before = std::filesystem::current_path();
  std::filesystem::current_path(folder.path());
  setenv("LSAN_OPTIONS", "suppressions=known.supp", 1);
  EXPECT_THAT(ClickSave({FAULTY_ASAN, "click", "leak"}, {.timeout = 1min}).message, "");
  unsetenv("LSAN_OPTIONS");
  std::filesystem::current_path(before);
}

TEST(SanitizerReportsTest, TheUsersLogIsKeptAndRead) {
  const TempFolder folder;
  folder.Write("asan.1", "==1==ERROR: AddressSanitizer: of another test\n");
  LaunchOptions options = kNoLeakCheck;
  options.environment["ASAN_OPTIONS"] += Cat(":log_path=", (folder / "asan").string());
  EXPECT_THAT(ClickSave({FAULTY_ASAN, "click", "use-after-free"}, options),
              Fails(HasSubstr("heap-use-after-free")));
  EXPECT_THAT(folder.Files(), SizeIs(2));
}

TEST(ShutdownTest, AProgramThatAsksBeforeItQuitsStillWritesItsCoverage) {
  for (const auto& [question, answer] :
       {std::pair("Do you want to save your changes before you quit?", "No"),
        std::pair("There are unsaved changes. Quit anyway?", "Yes")}) {
    const TempFolder folder;
    App app;
    {
      Desktop desktop;
      app =
          desktop.Start({FAULTY_COVERAGE}, {.environment = {{"GCOV_PREFIX", folder.path().string()},
                                                            {"FAULTY_QUESTION", question},
                                                            {"FAULTY_QUITS_ON", answer}}});
      app.MainWindow();
    }
    EXPECT_THAT(folder.Files(), testing::Contains(testing::EndsWith(".gcda"))) << question;
    EXPECT_THAT(app.Output(), HasSubstr(Cat("answered ", answer)));
  }
}

TEST(ShutdownTest, AHangInTheCloseHandlerFails) {
  EXPECT_THAT(ClickSave({FAULTY_QT}, {.environment = {{"FAULTY_QUESTION", "hang"}}}),
              FailsWith(ErrorCode::kNotResponding, "has hung when it was closed"));
}

TEST(ShutdownTest, AnOpenMenuDoesNotKeepAProgramFromExiting) {
  App app;
  {
    Desktop desktop;
    app = desktop.Start({"mousepad"});
    const Window editor = app.MainWindow();
    editor.Find(Role::kMenuItem, "File").Click();
    EXPECT_ELEMENT_STATE(editor.Find(Role::kMenuItem, "Quit"), Visible());
    testing::internal::CaptureStdout();
  }
  EXPECT_THAT(testing::internal::GetCapturedStdout(), Not(HasSubstr("did not exit")));
}

TEST(ErrorBoxesTest, OneInPlaceOfTheMainWindowFails) {
  EXPECT_THAT(Try([] {
                Desktop().Launch({FAULTY_QT, "start", "no-database"});
              }),
              FailsWith(ErrorCode::kMismatch, "Could not open it."));
}

TEST(ShutdownTest, AnUnknownQuestionIsNotAnsweredWithYes) {
  App app;
  {
    Desktop desktop;
    app = desktop.Start({FAULTY_QT}, {.environment = {{"FAULTY_QUESTION", "Overwrite the file?"}}});
    app.MainWindow();
  }
  EXPECT_THAT(app.Output(), Not(HasSubstr("answered Yes")));
  EXPECT_EQ(app.Running(), false);
}

TEST(ErrorBoxesTest, AreKnownByTheirWordsOrTheirIcon) {
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "warning-box", "100"}),
              FailsWith(ErrorCode::kMismatch, "Could not save the ledger."));
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "german-box"}),
              FailsWith(ErrorCode::kMismatch, "Die Festplatte ist voll."));
}

TEST(ErrorBoxesTest, ATipAndANoticeAreNone) {
  EXPECT_THAT(Try([] { Desktop().Launch({FAULTY_QT, "start", "tip", "1"}); }).message, "");
  EXPECT_THAT(ClickSave({FAULTY_QT, "click", "notice"}).message, "");
}

TEST(ErrorBoxesTest, Wording) {
  for (const char* text : {"Couldn’t open a.txt", "The file does not exist.", "Permission denied",
                           "Export failed. Try again?", "You cannot do that", "Can't connect"})
    EXPECT_TRUE(internal::IsErrorText(text)) << text;
  for (const char* text :
       {"Delete it? This cannot be undone.", "You can't undo this.", "3 passed, 0 failed",
        "Remove the failed downloads?", "A Terror in the Night", "You can tell by its colour"})
    EXPECT_FALSE(internal::IsErrorText(text)) << text;
}

}  // namespace
}  // namespace panecheck::test
