#include "matchers/core/test_context.h"

#include <cstdlib>
#include <iostream>
#include <memory>

#include "matchers/core/program.h"
#include "src/base/secrets.h"
#include "src/base/text.h"
#include "src/results/announcements.h"
#include "src/results/names.h"

namespace panecheck::internal {
namespace {

constexpr int64_t kMostSkippedCalls = 1'000'000;

TestContext* current = nullptr;

std::vector<void (*)()>& EndCallbacks() {
  static auto* const kCallbacks = new std::vector<void (*)()>;
  return *kCallbacks;
}

// After these every later step would fail for the same cause.
bool EndsTheTest(ErrorCode code) {
  return code == ErrorCode::kDisplayLost || code == ErrorCode::kProgramExited ||
         code == ErrorCode::kInvalidWindowHandle || code == ErrorCode::kNotResponding ||
         code == ErrorCode::kNotInstalled;
}

absl::Status CheckCaseOfTestName(const testing::TestInfo& test) {
  const auto folder = [](const testing::TestInfo& info) {
    return AsciiLower(Cat(info.test_suite_name(), ".", info.name()));
  };
  const testing::UnitTest& all = *testing::UnitTest::GetInstance();
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *all.GetTestSuite(s);
    if (AsciiLower(suite.name()) != AsciiLower(test.test_suite_name())) continue;
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const testing::TestInfo& other = *suite.GetTestInfo(t);
      if (&other == &test || folder(other) != folder(test)) continue;
      return Invalid(Cat("This test's name collides with ", suite.name(), ".", other.name(),
                         ": their baselines would share a folder on Windows and macOS."),
                     "Rename one of them.");
    }
  }
  return absl::OkStatus();
}

Roster RosterOf(const testing::UnitTest& all) {
  Roster roster = {all.total_test_count()};
  std::vector<std::string> names;
  for (int s = 0; s < all.total_test_suite_count(); ++s) {
    const testing::TestSuite& suite = *all.GetTestSuite(s);
    for (int t = 0; t < suite.total_test_count(); ++t) {
      const char* test = suite.GetTestInfo(t)->name();
      if (names.emplace_back(std::string(suite.name()) + "." + test).find("DISABLED_") !=
          std::string::npos)
        roster.disabled.push_back(Cat(FolderNameFor(suite.name()), "/", FolderNameFor(test)));
    }
  }
  // They may have been shuffled.
  std::sort(names.begin(), names.end());
  roster.checksum = Checksum(Join(names, " "));
  roster.due = all.test_to_run_count();
  return roster;
}

}  // namespace

// Gives each test a fresh context. It registers itself, so that it works under any `main`.
class Listener : public testing::EmptyTestEventListener {
 public:
  void OnTestProgramStart(const testing::UnitTest& all) override {
    Program& program = ThisProgram();
    if (all.test_to_run_count() > 0)
      program.journal = std::make_unique<Journal>(RunFolder(), program.info, RosterOf(all));
  }

  void OnTestSuiteStart(const testing::TestSuite& suite) override {
    suite_ = suite.name();
    ThisProgram().journal->BeginSuite(suite_);
    Begin(nullptr);
  }

  void OnTestStart(const testing::TestInfo& test) override {
    RecordStrayFailures();
    ThisProgram().journal->BeginTest(test.test_suite_name(), test.name());
    Begin(&test);
  }

  void OnTestPartResult(const testing::TestPartResult& part) override {
    TestContext& context = TestContext::Current();
    if (part.failed() && context.test_ == nullptr) stray_failures_.push_back(TextOfFailure(part));
    if (part.failed()) context.evidence_.NoteFailure(part);
  }

  void OnTestSuiteEnd(const testing::TestSuite& /*suite*/) override { RecordStrayFailures(); }

  void OnTestProgramEnd(const testing::UnitTest& /*all*/) override {
    if (ThisProgram().journal != nullptr) ThisProgram().journal->End();
  }

  void OnTestEnd(const testing::TestInfo& test) override {
    for (const auto callback : EndCallbacks()) callback();
    const testing::TestResult& result = *test.result();
    const char* verdict = result.Failed() ? "failed" : result.Skipped() ? "skipped" : "passed";
    current->evidence_.Finish(
        verdict, current->baselines_ ? current->baselines_->used() : std::vector<std::string>());
    ThisProgram().journal->EndTest(verdict);
    Begin(nullptr);
  }

  // GoogleTest's own list of failures must come last, since ctest tells a skipped test by the end.
  void OnTestIterationEnd(const testing::UnitTest& all, int /*iteration*/) override {
    if (ThisProgram().journal == nullptr) return;
    RecordStrayFailures();
    ThisProgram().journal->Summarise();
    if (all.Failed())
      Print("panecheck: for a page that shows what failed, run: " + ReportCommand());
  }

  static void Begin(const testing::TestInfo* test) {
    delete std::exchange(current, new TestContext(test));
  }

 private:
  // Those of a suite's or the program's set-up or tear-down, as if they were of a test.
  void RecordStrayFailures() {
    if (stray_failures_.empty()) return;
    Program& program = ThisProgram();
    program.journal->BeginTest(suite_, kBetweenTests);
    TestRecord record(RunFolder(), program.info, suite_, kBetweenTests);
    for (std::string& failure : std::exchange(stray_failures_, {}))
      record.AddFailure(std::move(failure));
    if (record.Finish("failed").ok()) Announce(record.result(), *record.Folder());
    program.journal->EndTest("failed");
  }

  std::string suite_ = "Program";
  std::vector<std::string> stray_failures_;
  static const bool kRegistered;
};

const bool Listener::kRegistered = [] {
  testing::UnitTest::GetInstance()->listeners().Append(new Listener);
  return true;
}();

TestContext& TestContext::Current() {
  if (current == nullptr) Listener::Begin(nullptr);
  return *current;
}

void TestContext::AtEndOfEachTest(void (*callback)()) { EndCallbacks().push_back(callback); }

bool TestContext::ShouldSkip() {
  if (!stopped()) return false;
  if (++skipped_ > kMostSkippedCalls) {
    Print(
        "panecheck: the test loops on a read after an action has failed. Leave the loop when "
        "ok() is false, or use EXPECT_EVENTUALLY.");
    std::abort();
  }
  return true;
}

Millis TestContext::TimeoutOr(const Timeout& timeout) const {
  const Millis wanted = timeout.value_or(ThisProgram().flags.timeout);
  return std::min(wanted, scopes_.back().limit.value_or(wanted));
}

void TestContext::LogAction(SourceLocation where, const std::string& what) {
  evidence_.LogAction(PlaceOf(where), what);
}

void TestContext::Report(const Verdict& verdict, bool fatal, SourceLocation where,
                         const std::string& user_message) {
  Scope& scope = scopes_.back();
  if (scope.stopped) return;
  scope.stopped = fatal || EndsTheTest(verdict.code);
  if (scopes_.size() > 1) {
    if (scope.failure) scope.failure = verdict;
    return;
  }
  std::string text = verdict.message + evidence_.Testimony();
  if (!verdict.hint.empty()) text += "\n" + verdict.hint;
  if (!user_message.empty()) text += "\n" + user_message;
  text = Disarmed(Concealed(text));
  using Part = testing::TestPartResult;
  testing::internal::AssertHelper(scope.stopped ? Part::kFatalFailure : Part::kNonFatalFailure,
                                  where.file, where.line, text.c_str()) = testing::Message();
}

Verdict TestContext::Attempt(const std::function<void()>& body, const Timeout& limit) {
  if (ShouldSkip()) return Skipped();
  scopes_.push_back({false, {}, limit ? limit : scopes_.back().limit});
  // The user's code may throw.
  const auto leave = [](std::vector<Scope>* scopes) { scopes->pop_back(); };
  const std::unique_ptr<std::vector<Scope>, decltype(leave)> guard(&scopes_, leave);
  body();
  return scopes_.back().failure;
}

absl::StatusOr<TestBaselines*> TestContext::Baselines() {
  if (baselines_) return &*baselines_;
  const Program& program = ThisProgram();
  if (test_ == nullptr) {
    return Invalid("A baseline belongs to a test, and no test is running.",
                   "Move the check into a test's body, SetUp or TearDown.");
  }
  if (program.baseline_folder.empty()) {
    return Invalid("This test program has no baseline folder.",
                   Cat("Call panecheck_discover_tests(", program.info.name,
                       ") in CMake, or pass --panecheck_baselines=DIR."));
  }
  PC_RETURN_IF_ERROR(CheckCaseOfTestName(*test_));
  return &baselines_.emplace(program.baseline_folder, program.flags.variants,
                             test_->test_suite_name(), test_->name());
}

absl::StatusOr<Path> TestContext::AddEvidence(const std::string& stem, std::string_view extension,
                                              std::string_view content) {
  if (test_ == nullptr || scopes_.size() > 1)
    return Error(ErrorCode::kSkipped, "No evidence is kept.");
  return evidence_.Record().AddFile(stem, extension, content);
}

absl::StatusOr<Path> TestContext::EvidencePath(const Path& name) {
  if (test_ == nullptr) return Error(ErrorCode::kSkipped, "No evidence is kept.");
  PC_ASSIGN_OR_RETURN(const Path folder, evidence_.Record().Folder());
  return folder / name;
}

Verdict TestContext::CheckBaseline(Subject& subject, std::string_view name, const Timeout& timeout,
                                   SourceLocation where) {
  const absl::StatusOr<TestBaselines*> baselines = Baselines();
  if (!baselines.ok()) return ToVerdict(baselines.status());
  Program& program = ThisProgram();
  const CheckContext context = {**baselines,
                                program.flags.update,
                                program.settled_baselines,
                                scopes_.size() == 1 ? record() : nullptr,
                                PlaceOf(where),
                                program.accept_command,
                                Print};
  return ToVerdict(CheckAgainstBaseline(subject, std::string(name), TimeoutOr(timeout), context));
}

Verdict ToVerdict(const absl::Status& status) {
  return {CodeOf(status), MessageOf(status), HintOf(status)};
}

std::string PlaceOf(SourceLocation where) {
  return Cat(Path(where.file).filename().string(), ":", where.line);
}

void Print(const std::string& line) { std::cout << Disarmed(Concealed(line)) << std::endl; }

}  // namespace panecheck::internal
