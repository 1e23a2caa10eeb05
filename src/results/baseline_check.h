// Waits until something matches its baseline; else updates the baseline or leaves evidence.
#ifndef PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_
#define PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_

#include <functional>
#include <set>
#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"
#include "src/results/baselines.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

// What is compared with a baseline: a picture, or a tree as text. It holds the baseline, the latest
// snapshot, and the one that was kept for evidence.
class Subject {
 public:
  struct Difference {
    std::string text;  // Lines for the message, indented.
    std::string file;  // The content of the diff file.
    std::string file_extension;
    std::string details;  // As CheckRecord has them.
  };

  virtual ~Subject() = default;

  virtual std::string_view noun() const = 0;  // "Screen", "Tree".
  virtual std::string_view extension() const = 0;
  // Whether it can change by itself, so that waiting makes sense.
  virtual bool live() const = 0;

  virtual absl::Status LoadBaseline(std::string_view bytes, const Path& path) = 0;

  // Takes a snapshot, and returns whether it shows a change.
  virtual absl::StatusOr<bool> Observe(const Deadline& deadline) = 0;
  virtual bool MatchesBaseline() = 0;
  virtual void WaitForChange(const Deadline& deadline) = 0;
  virtual void KeepLatest() = 0;

  // These three are about the kept snapshot.
  virtual std::string Describe() = 0;  // `window "Editor", 640x480`
  virtual std::string Encode() = 0;
  virtual Difference DescribeDifference() = 0;

  // Where it kept changing, and what to do about that; or nothing. A clock can be steady for a
  // while.
  virtual std::string DescribeUnrest(bool steady) = 0;
};

struct CheckContext {
  TestBaselines& baselines;
  UpdateMode update;
  // Baselines that have passed or were written in this process. They are never written again, so
  // that a second check or a repeat cannot undo the first.
  std::set<Path>& settled;
  // Null for a check that is expected to fail: it writes nothing, and leaves nothing to accept.
  TestRecord* record;
  std::string place;           // The file and line of the check.
  std::string accept_command;  // Accepts this run's results.
  std::function<void(const std::string&)> print;
};

absl::Status CheckAgainstBaseline(Subject& subject, const std::string& name, Millis timeout,
                                  const CheckContext& context);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_BASELINE_CHECK_H_
