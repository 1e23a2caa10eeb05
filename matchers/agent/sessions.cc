#include "panecheck/sessions.h"

#include <set>

#include "matchers/core/hint_wording.h"
#include "matchers/core/program.h"
#include "matchers/core/test_context.h"
#include "src/results/reporters/ci_annotations.h"
#include "src/results/reporters/reports.h"
#include "src/session/cases.h"

namespace panecheck {
namespace {

using internal::Cat;
using internal::Path;
using internal::Print;
using internal::session::Case;
using internal::session::CaseResult;
using internal::session::RunSettings;

class SessionTest : public testing::Test {
 public:
  explicit SessionTest(std::function<void()> body) : body_(std::move(body)) {}
  void TestBody() override { body_(); }

 private:
  std::function<void()> body_;
};

// Adds a number to a duplicate test name, because files in different folders may share a name.
void AddTest(const std::string& suite, const std::string& name, const Path& file, int line,
             std::function<void()> body) {
  static auto* const kTaken = new std::set<std::string>;
  std::string unique = name;
  for (int twin = 2; !kTaken->insert(Cat(suite, ".", unique)).second; ++twin)
    unique = Cat(name, "_", twin);
  testing::RegisterTest(
      suite.c_str(), unique.c_str(), nullptr, nullptr, file.string().c_str(), line,
      [body = std::move(body)]() -> SessionTest* { return new SessionTest(body); });
}

void AddFailing(const Path& file, const absl::Status& status, SourceLocation where) {
  AddTest(
      internal::session::Identifier(file.stem().string()), "Loads", where.file, where.line,
      [=] { internal::TestContext::Current().Report(internal::ToVerdict(status), true, where); });
}

void Report(const internal::TestResult& result, bool fails) {
  if (fails) internal::TestContext::Current().ReportResult(result);
  for (const internal::AgentStep& step : result.agent_steps) {
    if (!fails && !step.failures.empty()) Print(DescribeFailures(step));
  }
  for (const std::string& remark : RemarksOn(result)) Print("panecheck: " + remark);
  if (result.verdict != "passed")
    Print("panecheck: its files are in " + internal::ForDisplay(result.folder));
}

// With `by_rate`, the test fails only if too few of the steps pass.
void RunCases(const std::vector<Case>& cases, RunSettings settings, bool by_rate) {
  settings.run = internal::OptionsOfThisRun();
  std::vector<CaseResult> results;
  results.reserve(cases.size());
  for (const Case& what : cases) results.push_back(RunCase(what, settings));
  const bool excused = by_rate && MeetsCriteria(*cases[0].plan, results);
  for (const CaseResult& one : results) Report(one.result, !excused && !one.passed());
  if (by_rate) Print(ResultTable(TestResultsOf(results)));
}

void RegisterFile(const Path& path, const RunSettings& settings, bool as_one,
                  SourceLocation where) {
  const auto plan = internal::session::LoadTestPlan(path, settings.uses_live_model());
  if (!plan.ok()) return AddFailing(path, plan.status(), where);
  const auto cases = CasesOf(*plan, settings);
  if (!cases.ok()) return AddFailing(path, cases.status(), where);
  if (as_one && !cases->empty())
    return AddTest((*cases)[0].suite, "All", path, 1,
                   [all = *cases, settings] { RunCases(all, settings, true); });
  for (const Case& what : *cases) {
    AddTest(what.suite, what.name, what.session->file, what.session->line,
            [what, settings] { RunCases({what}, settings, false); });
  }
}

}  // namespace

bool RegisterSessions(const Utf8Path& file_or_folder, SessionOptions options, SourceLocation where,
                      const internal::DesktopSupport* desktop) {
  // Register after Init, because the list of tests depends on the flags.
  internal::AfterInit([=, options = std::move(options)] {
    const RunSettings settings = {internal::ThisProgram().flags,
                                  {},
                                  internal::FlagWording,
                                  desktop,
                                  options.variables,
                                  options.apps};
    const absl::StatusOr<std::vector<Path>> files =
        internal::session::FindSessionFiles(file_or_folder);
    if (!files.ok()) return AddFailing(file_or_folder, files.status(), where);
    for (const Path& path : *files) RegisterFile(path, settings, options.file_as_one_test, where);
  });
  return true;
}

}  // namespace panecheck
