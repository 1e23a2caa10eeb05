// The state of the running test: whether an action has failed, what was done, and its evidence.
#ifndef PANECHECK_MATCHERS_CORE_TEST_CONTEXT_H_
#define PANECHECK_MATCHERS_CORE_TEST_CONTEXT_H_

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "matchers/core/test_evidence.h"
#include "panecheck/actions.h"
#include "panecheck/internal/assertion.h"
#include "src/base/deadline.h"
#include "src/base/error.h"
#include "src/results/baseline_check.h"

namespace panecheck::internal {

class TestContext {
 public:
  // That of the running test; between tests, one for suite and global set-up.
  static TestContext& Current();

  // Calls `callback` at the end of every test, for what outlives one, such as a shared desktop.
  static void AtEndOfEachTest(void (*callback)());

  // Whether an action has failed, so that the caller must return at once.
  bool ShouldSkip();
  bool stopped() const { return scopes_.back().stopped; }

  Millis TimeoutOr(const Timeout& timeout) const;

  void LogAction(SourceLocation where, const std::string& what);
  TestEvidence& evidence() { return evidence_; }
  // Null between tests.
  TestRecord* record() { return test_ == nullptr ? nullptr : &evidence_.Record(); }

  // Fails the test, or the enclosing Attempt. A fatal failure stops later actions.
  void Report(const Verdict& verdict, bool fatal, SourceLocation where,
              const std::string& user_message = "");

  // Runs `body` and returns its first failure instead of reporting it. Waits inside it are cut to
  // `limit`.
  Verdict Attempt(const std::function<void()>& body, const Timeout& limit = std::nullopt);

  Verdict CheckBaseline(Subject& subject, std::string_view name, const Timeout& timeout,
                        SourceLocation where);

  absl::StatusOr<TestBaselines*> Baselines();

  // Writes a file into the test's results folder; but not inside an Attempt.
  absl::StatusOr<Path> AddEvidence(const std::string& stem, std::string_view extension,
                                   std::string_view content);
  // For a file there that the caller writes.
  absl::StatusOr<Path> EvidencePath(const Path& name);

 private:
  friend class Listener;

  struct Scope {
    bool stopped = false;
    Verdict failure = {};
    Timeout limit = std::nullopt;
  };

  explicit TestContext(const testing::TestInfo* test) : test_(test), evidence_(test) {}

  const testing::TestInfo* test_;
  std::vector<Scope> scopes_ = {Scope{}};
  int64_t skipped_ = 0;
  std::optional<TestBaselines> baselines_;
  TestEvidence evidence_;
};

Verdict ToVerdict(const absl::Status& status);
inline Verdict Skipped() { return {ErrorCode::kSkipped, "An earlier action has failed."}; }

// "editor_test.cc:18"
std::string PlaceOf(SourceLocation where);

// Prints a line on standard output, safely for ctest.
void Print(const std::string& line);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_TEST_CONTEXT_H_
