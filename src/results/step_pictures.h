// A step's pictures: step-N-before.png and -after.png with their -meta.json, and -diff.png.

#ifndef PANECHECK_SRC_RESULTS_STEP_PICTURES_H_
#define PANECHECK_SRC_RESULTS_STEP_PICTURES_H_

#include <string>
#include <vector>

#include <optional>
#include "panecheck/pixels.h"
#include "panecheck/window_state.h"
#include "src/base/error.h"
#include "src/base/files.h"
#include "src/base/json.h"

namespace panecheck::internal {

struct Snapshot {
  Image image;  // All monitors, with the pointer; or a page's viewport, as its one monitor.
  std::vector<Monitor> monitors;
  std::chrono::system_clock::time_point time = std::chrono::system_clock::now();
};

struct StepOptions {
  // A step has changed the screen if more than `change_threshold` percent of the pixels differ by
  // more than `pixel_tolerance` in some channel.
  double change_threshold = 1;
  int pixel_tolerance = 10;
  bool diff_image = true;
};

// Parses "changeThreshold=0.5,pixelTolerance=10,generateDiffImage=false". Each part is optional.
absl::StatusOr<StepOptions> ParseStepOptions(const std::string& text);

// "step-3-before.png"
std::string StepFile(int number, std::string_view ending);

// Writes the pictures, the diff if the step has changed the screen, and `response` with the size of
// that change added.
absl::Status WriteStepPictures(const Path& folder, int number,
                               const std::optional<Snapshot>& before, const Snapshot& after,
                               const StepOptions& options, Json response);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_RESULTS_STEP_PICTURES_H_
