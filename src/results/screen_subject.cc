#include "src/results/screen_subject.h"

#include <algorithm>

#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/compare.h"
#include "src/image/describe.h"
#include "src/image/png.h"

namespace panecheck::internal {

absl::Status ScreenSubject::LoadBaseline(std::string_view bytes, const Path& path) {
  PC_ASSIGN_OR_RETURN(baseline_, DecodePngFile(bytes, path));
  return absl::OkStatus();
}

absl::StatusOr<ScreenSubject::Snapshot> ScreenSubject::TakeSnapshot(const Deadline& deadline) {
  PC_RETURN_IF_ERROR(CheckOptions(request_.compare));
  Snapshot snapshot = {{}, request_.compare};
  PC_ASSIGN_OR_RETURN(snapshot.frame, request_.source->Capture(request_.include_pointer, deadline));
  Frame& frame = snapshot.frame;
  if (live() && !frame.image.owns_pixels()) frame.image = frame.image.Copy();
  std::vector<Rect>& ignore = snapshot.options.ignore;
  for (const auto& source : request_.ignored_sources) {
    PC_ASSIGN_OR_RETURN(const std::vector<Rect> regions, source->FindRegions(deadline));
    for (const Rect& region : regions) ignore.push_back(Moved(region, Point{} - frame.origin));
  }
  const Rect whole = RectAt({}, frame.image.size());
  for (const Rect& region : ignore) {
    if (!Encloses(region, whole)) continue;
    return Error(ErrorCode::kInvalidArgument,
                 Cat("The ignored region at ", region, " covers all of the ", whole.size(),
                     " target, so the check could never fail."),
                 "Regions count from the target's top left corner. Ignore less.");
  }
  return snapshot;
}

absl::StatusOr<bool> ScreenSubject::Observe(const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(Snapshot snapshot, TakeSnapshot(deadline));
  const Image& image = snapshot.frame.image;
  if (snapshot.options.ignore == latest_.options.ignore && SamePixels(image, latest_.frame.image)) {
    return false;
  }
  latest_ = snapshot;
  matches_.reset();
  if (!since_change_.empty()) {
    // What the check would forgive, such as a renderer's dithering, does not make it unsteady.
    const Comparison step = Compare(since_change_, image, snapshot.options);
    if (step.passed) return false;
    unrest_ = {};
    for (const ChangedRegion& region : step.regions) {
      if (region.kind != ChangeKind::kNoise) unrest_ = Hull(unrest_, region.box);
    }
  }
  since_change_ = image;
  return true;
}

bool ScreenSubject::MatchesBaseline() {
  if (!matches_) {
    const Image& image = latest_.frame.image;
    matches_ = SamePixels(baseline_, image) || (image.size() == baseline_.size() &&
                                                Compare(baseline_, image, latest_.options).passed);
  }
  return *matches_;
}

void ScreenSubject::WaitForChange(const Deadline& deadline) {
  request_.source->WaitForChange(deadline);
}

std::string ScreenSubject::Describe() {
  return Cat(request_.source->Describe(), ", ", kept_.frame.image.size());
}

std::string ScreenSubject::Encode() { return EncodePng(kept_.frame.image, PngEffort::kCompact); }

Subject::Difference ScreenSubject::DescribeDifference() {
  const Image& actual = kept_.frame.image;
  const MarkedComparison result = CompareAndMark(baseline_, actual, kept_.options);
  std::string text = DescribeComparison(result.comparison, [this](const Rect& box) {
    return request_.source->NameAt(Moved(box, kept_.frame.origin));
  });
  const std::string ways =
      DescribeWaysToPass(baseline_, actual, kept_.options, result.comparison, OptionSyntax::kCpp);
  if (!ways.empty()) text += "\n" + ways;
  return {text, EncodePng(PaintDiff(baseline_, result, kept_.options)), std::string(extension())};
}

std::string ScreenSubject::DescribeUnrest() {
  const std::string place = request_.source->NameAt(Moved(unrest_, latest_.frame.origin));
  return Cat("  the target was still changing, last at ", unrest_, place.empty() ? "" : ", in ",
             place, "; stop the animation, or ignore that region");
}

}  // namespace panecheck::internal
