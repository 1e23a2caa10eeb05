// What a check watches, and the one rule for when it is steady.

#ifndef PANECHECK_SRC_RESULTS_SUBJECT_H_
#define PANECHECK_SRC_RESULTS_SUBJECT_H_

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include "src/base/files.h"
#include "src/base/json.h"
#include "src/base/wait.h"

namespace panecheck::internal {

// A picture, or an element tree as text, that is compared with a baseline. It holds the baseline,
// the latest snapshot, and the snapshot that was kept as evidence.
class Subject {
 public:
  struct Difference {
    std::string text;  // Lines for the message, indented.
    std::string file;  // The content of the diff file.
    std::string file_extension;
    Json details = Json::object();  // For CheckRecord::details.
  };

  virtual ~Subject() = default;

  virtual std::string_view noun() const = 0;  // "Screen", "Tree".
  virtual std::string_view extension() const = 0;
  // Whether it can change by itself, so that waiting makes sense.
  virtual bool live() const = 0;

  virtual absl::Status LoadBaseline(std::string_view bytes, const Path& path) = 0;

  // Takes a snapshot, and returns whether it shows a change.
  virtual absl::StatusOr<bool> Observe(const Deadline& deadline) = 0;
  // If it is known from earlier checks, the time since which the latest snapshot has held.
  virtual std::optional<Clock::time_point> UnchangedSince() { return std::nullopt; }
  // See FrameSource::CatchUp.
  virtual absl::Status CatchUp(const Deadline& /*deadline*/) { return absl::OkStatus(); }
  virtual bool MatchesBaseline() = 0;
  virtual void WaitForChange(const Deadline& deadline) = 0;
  virtual void KeepLatest() = 0;

  // These three are about the kept snapshot.
  virtual std::string Describe() = 0;  // `window "Editor", 640x480`
  virtual std::string Encode() = 0;
  virtual Difference DescribeDifference() = 0;

  // Describes where the subject kept changing and how to fix that, or returns "". This applies to a
  // steady subject too, because a clock can be steady for a while.
  virtual std::string DescribeChanges(bool steady) = 0;
};

// A subject is steady once it has not changed for this long, counted from its last change or the
// last action.
constexpr Millis kSteadyTime{250};

// Takes snapshots of a subject, and tracks how long they have been unchanged.
class Watcher {
 public:
  // A state that is unchanged for `lasting_time` is lasting. That is never less than `steady_time`.
  explicit Watcher(Subject& subject, Millis steady_time = kSteadyTime, Millis lasting_time = {})
      : subject_(subject),
        steady_time_(steady_time),
        lasting_time_(std::max(steady_time, lasting_time)) {}

  // Takes snapshots until `done` returns true, and returns whether it did. The wait may overrun the
  // deadline, to see whether the last snapshot is steady and lasting. The subject keeps the last
  // steady snapshot, or else the last snapshot.
  absl::StatusOr<bool> Until(const Deadline& deadline, const std::function<bool()>& done);
  absl::StatusOr<bool> UntilSteady(const Deadline& deadline) {
    return Until(deadline, [this] { return steady(); });
  }

  // These are about the latest snapshot.
  bool steady() const { return unchanged_for_ >= steady_time_; }
  bool lasting() const { return unchanged_for_ >= lasting_time_; }

  // For Retry.
  void WaitForChange(const Deadline& deadline);

 private:
  // Returns whether the snapshot shows a change.
  absl::StatusOr<bool> Look(const Deadline& deadline);

  Subject& subject_;
  const Millis steady_time_;
  const Millis lasting_time_;
  std::optional<Clock::time_point> changed_at_;
  Clock::duration unchanged_for_{};
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_SUBJECT_H_
