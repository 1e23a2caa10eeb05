#include "src/results/step_pictures.h"

#include <absl/strings/numbers.h>

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/compare.h"
#include "src/image/comparison_json.h"
#include "src/results/test_record.h"

namespace panecheck::internal {

namespace {

absl::Status WriteStepPicture(const Path& folder, int number, const std::string& moment,
                              const Snapshot& snapshot) {
  // Truncate the timestamp to milliseconds.
  Json meta = {{"captureTime", Timestamp(snapshot.time).substr(0, 23) + "Z"},
               {"virtualScreen", nullptr}};
  Rect all;
  for (const Monitor& monitor : snapshot.monitors) {
    meta["monitors"]
        .emplace_back(ToJson(monitor.bounds))
        .update({{"index", monitor.index}, {"isPrimary", monitor.primary}});
    all = BoundingBox(all, monitor.bounds);
  }
  meta["virtualScreen"] = ToJson(all);
  PC_RETURN_IF_ERROR(WriteFile(folder / StepFile(number, moment + ".png"),
                               EncodePng(snapshot.image, PngEffort::kQuick)));
  return WriteFile(folder / StepFile(number, moment + "-meta.json"), DumpJson(meta));
}

}  // namespace

absl::StatusOr<StepOptions> ParseStepOptions(const std::string& text) {
  StepOptions options;
  for (const std::string& setting : text.empty() ? std::vector<std::string>() : Split(text, ',')) {
    const size_t equals = std::min(setting.find('='), setting.size());
    const std::string name = AsciiLower(Trimmed(setting.substr(0, equals)));
    const std::string value = setting.substr(std::min(equals + 1, setting.size()));
    double& percent = options.change_threshold;
    int& tolerance = options.pixel_tolerance;
    if ((name == "changethreshold" && absl::SimpleAtod(value, &percent) && percent >= 0 &&
         percent <= 100) ||
        (name == "pixeltolerance" && absl::SimpleAtoi(value, &tolerance) && tolerance >= 0 &&
         tolerance <= 255) ||
        (name == "generatediffimage" && absl::SimpleAtob(value, &options.diff_image)))
      continue;
    return Invalid(Cat(Quote(setting), " is not one of its settings, or is out of range."));
  }
  return options;
}

std::string StepFile(int number, std::string_view ending) {
  return Cat("step-", number, "-", ending);
}

absl::Status WriteStepPictures(const Path& folder, int number,
                               const std::optional<Snapshot>& before, const Snapshot& after,
                               const StepOptions& options, Json response) {
  PC_RETURN_IF_ERROR(WriteStepPicture(folder, number, "after", after));
  if (before) {
    PC_RETURN_IF_ERROR(WriteStepPicture(folder, number, "before", *before));
    CompareOptions compare;
    compare.method = Method::kChannel;
    compare.threshold = options.pixel_tolerance;
    const MarkedComparison result = CompareAndMark(before->image, after.image, compare);
    const double percentage = result.comparison.diff_percentage;
    const bool changed = percentage > options.change_threshold;
    response.update({{"changed", changed}, {"changePercentage", percentage}});
    if (changed && options.diff_image)
      PC_RETURN_IF_ERROR(WriteFile(folder / StepFile(number, "diff.png"),
                                   EncodePng(PaintDiff(before->image, result, compare))));
  }
  return WriteFile(folder / StepFile(number, "response.json"),
                   DumpJson(RedactedJson(std::move(response))));
}

}  // namespace panecheck::internal
