// Repeats a test body against a live model, and checks the pass rate.

#include "gtest/gtest-spi.h"
#include "matchers/core/perform.h"
#include "matchers/core/program.h"
#include "panecheck/harness.h"
#include "src/agent/harness.h"
#include "src/results/pass_rate.h"

namespace panecheck {
namespace {

using internal::Cat;
using internal::TestContext;
using internal::Verdict;

// Runs `body` and returns its first failure, whether from panecheck or from GoogleTest.
Verdict RunOnce(const std::function<void()>& body) {
  testing::TestPartResultArray parts;
  Verdict verdict;
  {
    const testing::ScopedFakeTestPartResultReporter reporter(
        testing::ScopedFakeTestPartResultReporter::INTERCEPT_ONLY_CURRENT_THREAD, &parts);
    verdict = TestContext::Current().Attempt(body);
  }
  for (int i = 0; i < parts.size() && verdict; ++i) {
    const testing::TestPartResult& part = parts.GetTestPartResult(i);
    if (part.passed()) continue;
    const SourceLocation where = {part.file_name() == nullptr ? "" : part.file_name(),
                                  part.line_number()};
    verdict = {ErrorCode::kMismatch, Cat(internal::PlaceOf(where), ": ", part.message())};
  }
  return verdict;
}

// Whether the error says nothing about the agent, so that the run must not be counted.
bool IsNoRun(ErrorCode code) {
  return code == ErrorCode::kInvalidArgument || code == ErrorCode::kNotInstalled ||
         code == ErrorCode::kSkipped;
}

int CountFailures() {
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  int failures = 0;
  for (int i = 0; test != nullptr && i < test->result()->total_part_count(); ++i) {
    failures += test->result()->GetTestPartResult(i).failed() ? 1 : 0;
  }
  return failures;
}

}  // namespace

PassRate McpHarness::Repeat(const RepeatOptions& options, const std::function<void()>& body,
                            SourceLocation where) {
  TestContext& context = TestContext::Current();
  if (context.ShouldSkip()) return {};
  if (options.runs < 1 || options.k < 0 || options.k > options.runs ||
      !(options.min_pass_rate > 0 && options.min_pass_rate <= 1)) {
    context.Report({ErrorCode::kInvalidArgument,
                    "Repeat needs at least one run, a k of at most that many, and a min_pass_rate "
                    "above 0 and at most 1."},
                   true, where);
    return {};
  }
  const size_t servers = impl_->state().tools.servers().size();
  impl_->Restart(servers);
  if (internal::ThisProgram().flags.llm != internal::LlmMode::kLive) {
    const int before = CountFailures();
    body();
    impl_->Restart(servers);
    return internal::EstimatePassRate(1, CountFailures() == before && !context.stopped() ? 1 : 0,
                                      1);
  }
  int passes = 0;
  std::string failures;
  for (int run = 1; run <= options.runs; ++run) {
    const Verdict verdict = RunOnce(body);
    impl_->Restart(servers);
    if (IsNoRun(verdict.code)) {
      context.Report(verdict, true, where);
      return {};
    }
    passes += verdict ? 1 : 0;
    if (!verdict)
      failures += Cat("\n  run ", run, ": ",
                      internal::ReplaceAll(internal::Trimmed(verdict.message), "\n", "\n    "));
  }
  const PassRate rate =
      internal::EstimatePassRate(options.runs, passes, options.k == 0 ? options.runs : options.k);
  testing::Test::RecordProperty("pass_rate", Cat(passes / static_cast<double>(rate.runs)));
  testing::Test::RecordProperty(Cat("pass_at_", rate.k), Cat(rate.pass_at_k));
  testing::Test::RecordProperty(Cat("pass_hat_", rate.k), Cat(rate.pass_hat_k));
  if (passes + 1e-9 >= options.min_pass_rate * rate.runs) {
    internal::Print(Cat("panecheck: ", rate, ".", failures));
  } else {
    context.Report({ErrorCode::kMismatch, Cat("The pass rate is below ", options.min_pass_rate,
                                              ". ", rate, ".", failures)},
                   false, where);
  }
  return rate;
}

}  // namespace panecheck
