#ifndef PANECHECK_SRC_RESULTS_SCREEN_SUBJECT_H_
#define PANECHECK_SRC_RESULTS_SCREEN_SUBJECT_H_

#include <memory>
#include <optional>
#include <vector>

#include "panecheck/comparison.h"
#include "src/image/describe.h"
#include "src/image/frame_source.h"
#include "src/results/baseline_check.h"
#include "src/results/masks.h"

namespace panecheck::internal {

struct ScreenRequest {
  std::shared_ptr<FrameSource> source;
  CompareOptions compare;
  std::vector<std::shared_ptr<RegionSource>> ignored_sources;  // In addition to `compare.ignore`.
  bool include_pointer = false;
  OptionSyntax syntax = OptionSyntax::kCpp;  // For the options that a failure suggests.
};

// The frames of a source, as the subject of a baseline check.
class ScreenSubject : public Subject {
 public:
  explicit ScreenSubject(ScreenRequest request) : request_(std::move(request)) {}

  std::string_view noun() const override { return "Screen"; }
  std::string_view extension() const override { return kImageExtension; }
  bool live() const override { return request_.source->live(); }
  absl::Status LoadBaseline(std::string_view bytes, const Path& path) override;
  absl::StatusOr<bool> Observe(const Deadline& deadline) override;
  std::optional<Clock::time_point> UnchangedSince() override { return unchanged_since_; }
  absl::Status CatchUp(const Deadline& deadline) override {
    return request_.source->CatchUp(deadline);
  }
  bool MatchesBaseline() override;
  void WaitForChange(const Deadline& deadline) override;
  void KeepLatest() override { kept_ = latest_; }
  std::string Describe() override;
  std::string Encode() override;
  Difference DescribeDifference() override;
  std::string DescribeChanges(bool steady) override;

  const Image& image() const { return kept_.frame.image; }
  // Where the kept picture lies on the screen.
  Point origin() const { return kept_.frame.origin; }

 private:
  struct Snapshot {
    Frame frame;
    CompareOptions options;  // Includes the ignored regions at the time of the capture.
    std::vector<Mask> masks;
  };

  struct ChangingRegion {
    Rect box;
    int changes = 0;
    int last_frame = 0;
  };

  void NoteChanges(const Comparison& step);
  absl::StatusOr<Snapshot> TakeSnapshot(const Deadline& deadline);
  CompareOptions AgainstBaseline(const Snapshot& snapshot) const;

  ScreenRequest request_;
  Image baseline_;
  StoredMasks masks_in_baseline_;
  Snapshot latest_;
  Snapshot kept_;
  Image since_change_;  // The first frame after the last change, so that slow drift adds up.
  std::vector<ChangingRegion> changing_;
  int frames_ = 0;
  std::optional<Clock::time_point> unchanged_since_;
  std::optional<bool> matches_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_SCREEN_SUBJECT_H_
