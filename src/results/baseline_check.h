// Waits until a subject matches its baseline. Otherwise updates the baseline or saves evidence.
#ifndef PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_
#define PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_

#include <functional>
#include <set>
#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"
#include "src/results/baselines.h"
#include "src/results/subject.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

// A failure's message has this if the files of the check could not be written.
constexpr std::string_view kNoEvidenceSaved = "\n  no evidence was saved. ";

struct CheckTiming {
  Millis timeout;
  // The user's own choice of how long the subject must be unchanged, to pass and to be written.
  std::optional<Millis> steady_for = std::nullopt;
};

struct CheckContext {
  UpdateMode update;
  // Baselines that have passed or were written in this process. They are never written again, so
  // that a second check or a repeat cannot undo the first.
  std::set<Path>& confirmed_baselines;
  // Null for a check that is expected to fail: it writes nothing, and leaves nothing to accept.
  TestRecord* record;
  std::string place;           // The file and line of the check.
  std::string accept_command;  // The command that accepts this run's results.
  std::function<void(const std::string&)> print;
  // Whether the test has failed, other than in a baseline check. The subject may then be in a wrong
  // state, so it is neither written nor offered to `accept`.
  bool test_has_failed = false;
  // The same holds if a program has a fault that will fail the test.
  std::function<bool()> program_has_fault;
};

absl::Status CheckAgainstBaseline(Subject& subject, Baseline baseline, const CheckTiming& timing,
                                  const CheckContext& context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_
