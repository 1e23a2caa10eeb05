// What each step leaves: step-N-before.png, -after.png, their -meta.json, -diff.png and
// -response.json.

#include "panecheck/comparison.h"
#include "src/agent/recording/layout.h"
#include "src/base/secrets.h"
#include "src/image/marks.h"
#include "src/image/png.h"
#include "src/session/performance.h"
#include "src/session/report.h"

namespace panecheck::internal::session {

KeepEvidence Performance::Keeper() {
  return [this](const std::string& kind, const std::string& png) {
    const absl::StatusOr<Path> file = record_.AddFile("shows." + kind, ".png", png);
    return file.ok() ? Cat("\n  ", kind, ": ", ForDisplay(*file)) : "";
  };
}

void Performance::KeepFailure() {
  if (world_ != nullptr && record_.result().evidence.empty() &&
      !world_->witness().TreeText().empty())
    KeepTestimony(world_->witness(), record_);
}

absl::StatusOr<Image> Performance::Keep(int number, const char* moment) {
  PC_ASSIGN_OR_RETURN(World* const world, TheWorld());
  PC_ASSIGN_OR_RETURN(const Snapshot snapshot, world->Look());
  PC_RETURN_IF_ERROR(WriteStepPicture(folder_, number, moment, snapshot));
  return snapshot.image;
}

absl::Status Performance::KeepBefore(int number) {
  if (!keeps_evidence_) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(before_, Keep(number, "before"));
  if (pictures_.empty()) pictures_.push_back(before_);
  return absl::OkStatus();
}

absl::Status Performance::KeepAfter(int number, const StepResult& result) {
  if (!keeps_evidence_) return absl::OkStatus();
  PC_ASSIGN_OR_RETURN(const Image after, Keep(number, "after"));
  const Node& evidence = Setting("evidence");
  StepOptions options = settings_.step_evidence.value_or(StepOptions());
  options.pixel_tolerance = static_cast<int>(std::clamp<int64_t>(
      evidence["pixelTolerance"].Integer().value_or(options.pixel_tolerance), 0, 255));
  options.change_threshold =
      evidence["changeThreshold"].Number().value_or(options.change_threshold);
  options.diff_image = evidence["generateDiffImage"].Flag().value_or(options.diff_image);
  PC_ASSIGN_OR_RETURN(const StepChange change,
                      CompareStepPictures(folder_, number, before_, after, options));
  const Record response = {{"calls", CallsToJson(result.trace)},
                           {"answer", result.trace.answer},
                           {"changed", change.changed},
                           {"changePercentage", change.percentage}};
  PC_RETURN_IF_ERROR(
      WriteFile(folder_ / StepFile(number, "response.json"), LayOut(WithoutSecrets(response))));
  if (!what_.file->scenario) return absl::OkStatus();
  pictures_.push_back(after);
  Record& told =
      story_.emplace_back(Record{{"task", result.prompt}, {"answer", result.trace.answer}});
  for (const ToolCall& call : result.trace.calls) {
    constexpr size_t kLongestResult = 4000;
    told["calls"].push_back(
        {{"tool", call.tool},
         {"arguments", call.arguments},
         {"result", call.structured.is_null() || call.result.size() > kLongestResult
                        ? Record(call.result.substr(0, kLongestResult))
                        : call.structured}});
  }
  return absl::OkStatus();
}

}  // namespace panecheck::internal::session
