#include "panecheck/sessions.h"

#include <set>

#include "matchers/agent/run_settings.h"
#include "matchers/core/program.h"
#include "matchers/core/test_context.h"
#include "src/results/announcements.h"
#include "src/session/report.h"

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

// Files of one name may lie in several folders.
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

void Tell(const CaseResult& result, bool fails) {
  for (const internal::session::StepResult& step : result.steps) {
    for (const internal::session::Failure& failure : step.failures) {
      const std::string message = internal::Disarmed(failure.message);
      if (fails)
        ADD_FAILURE_AT(failure.file.string().c_str(), failure.line)
            << "in the step " << internal::Quote(step.name) << ": " << message;
    }
  }
  if (!fails && !FailuresOf(result).empty()) Print(FailuresOf(result));
  for (const std::string& remark : RemarksOn(result)) Print("panecheck: " + remark);
  if (!result.passed) Print("panecheck: its files are in " + internal::ForDisplay(result.folder));
  if (fails && !result.folder.empty()) Announce(result.record, result.folder);
}

// Each case keeps a record of its own.
CaseResult RunInATest(const Case& what, RunSettings settings) {
  internal::TestContext::Current().evidence().Disown();
  settings.run_folder = internal::RunFolder();
  return RunCase(what, settings);
}

void RunAsOne(const std::vector<Case>& cases, const RunSettings& settings) {
  std::vector<CaseResult> results;
  results.reserve(cases.size());
  for (const Case& what : cases) results.push_back(RunInATest(what, settings));
  const bool enough = MeetsCriteria(*cases[0].file, results);
  for (const CaseResult& result : results) Tell(result, !enough && !result.passed);
  Print(ResultTable(results));
}

void RegisterFile(const Path& path, const RunSettings& settings, bool as_one,
                  SourceLocation where) {
  absl::StatusOr<internal::session::SessionFile> file = internal::session::LoadSessionFile(path);
  if (!file.ok()) return AddFailing(path, file.status(), where);
  const auto cases =
      CasesOf(std::make_shared<const internal::session::SessionFile>(*std::move(file)), settings);
  if (!cases.ok()) return AddFailing(path, cases.status(), where);
  if (as_one && !cases->empty())
    return AddTest((*cases)[0].suite, "All", path, 1,
                   [all = *cases, settings] { RunAsOne(all, settings); });
  for (const Case& what : *cases) {
    AddTest(what.suite, what.name, what.plan().file, what.plan().session.line, [what, settings] {
      const CaseResult result = RunInATest(what, settings);
      Tell(result, !result.passed);
    });
  }
}

}  // namespace

bool RegisterSessions(const Utf8Path& file_or_folder, SessionOptions options,
                      SourceLocation where) {
  // Which tests there are depends on the flags.
  internal::AfterInit([=, options = std::move(options)] {
    const internal::Program& program = internal::ThisProgram();
    RunSettings settings = internal::RunSettingsFrom(program.flags);
    settings.program = program.info;
    settings.program_baselines = program.baseline_folder;
    settings.accept_command = program.accept_command;
    settings.variables = options.variables;
    settings.apps = options.apps;
    settings.print = Print;
    const absl::StatusOr<std::vector<Path>> files =
        internal::session::FindSessionFiles(file_or_folder);
    if (!files.ok()) return AddFailing(file_or_folder, files.status(), where);
    for (const Path& path : *files) RegisterFile(path, settings, options.file_as_one_test, where);
  });
  return true;
}

}  // namespace panecheck
