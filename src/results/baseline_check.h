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
};

absl::Status CheckAgainstBaseline(Subject& subject, Baseline baseline, Millis timeout,
                                  const CheckContext& context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_
