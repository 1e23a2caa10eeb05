// One test's recording: NAME.recording.json, and its pictures in the folder NAME.recording.
#ifndef PANECHECK_SRC_AGENT_RECORDING_RECORDING_H_
#define PANECHECK_SRC_AGENT_RECORDING_RECORDING_H_

#include <map>
#include <string>
#include <vector>

#include "src/base/json.h"
#include "src/results/baselines.h"
#include "src/results/test_run.h"

namespace panecheck::internal {

constexpr std::string_view kRecordingFormat = "panecheck-recording";
constexpr int kRecordingVersion = 1;

// Fails if this release cannot read the document. The caller puts the file name before the error.
absl::Status CheckRecording(const Json& document);

// A recording is a list of steps. Each is an object whose "step" tells its kind: "ask", "request",
// "verdict" or "values".
class Recording {
 public:
  struct Place {
    Path existing;  // Empty if there is none.
    Path target;
    std::string how_to_record;  // A hint.
  };

  // An error in `place` is reported only when the recording is needed.
  Recording(LlmMode mode, absl::StatusOr<Place> place) : mode_(mode), place_(std::move(place)) {}

  bool records() const { return mode_ == LlmMode::kRecord; }
  bool offline() const { return mode_ == LlmMode::kOffline; }
  bool replays() const { return mode_ == LlmMode::kReplay || offline(); }
  bool exists() const { return place_.ok() && !place_->existing.empty(); }
  const absl::StatusOr<Place>& place() const { return place_; }

  // ---- Recording ----

  void Add(Json step) { steps_.push_back(std::move(step)); }
  // Returns the name under which the bytes are kept.
  std::string AddFile(std::string bytes, std::string_view mime_type);
  // Replaces the JSON file last, with an atomic rename, so it is never partly written.
  absl::Status Save(const Path& file) const;

  // ---- Replaying ----

  absl::Status Load();
  const std::vector<Json>& steps() const { return steps_; }
  bool used(size_t index) const { return used_[index]; }
  void MarkUsed(size_t index) { used_[index] = true; }
  // Returns the index of the first unused step of this kind, or steps().size() if there is none.
  size_t Next(std::string_view kind);
  // Whether Next() was called for a question or a verdict.
  bool questioned() const { return cursors_.count("ask") + cursors_.count("verdict") > 0; }
  int64_t CountUnused(std::string_view kind) const;
  absl::StatusOr<std::string> File(const std::string& name) const;

  // Returns a drift error with `what`, the recording's path, and a hint on how to record again.
  absl::Status Drift(const std::string& what) const;

 private:
  LlmMode mode_;
  absl::StatusOr<Place> place_;
  bool loaded_ = false;
  std::vector<Json> steps_;
  std::vector<bool> used_;
  std::map<std::string, size_t, std::less<>> cursors_;
  std::map<std::string, std::string> files_;
};

// Saves what a test has recorded. Unless the test was `good`, the file goes to its results and does
// not replace the stored recording.
absl::Status SaveRecording(const Recording& recording, TestRun& run, bool good);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_RECORDING_RECORDING_H_
