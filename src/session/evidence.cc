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

absl::StatusOr<Image> Performance::Keep(int number, const char* moment) {
  PC_ASSIGN_OR_RETURN(World* const world, TheWorld());
  PC_ASSIGN_OR_RETURN(const Snapshot snapshot, world->Look());
  const std::string stem = Cat("step-", number, "-", moment);
  PC_RETURN_IF_ERROR(
      WriteFile(folder_ / (stem + ".png"), EncodePng(snapshot.image, PngEffort::kQuick)));
  PC_RETURN_IF_ERROR(WriteFile(folder_ / (stem + "-meta.json"), LayOut(snapshot.meta)));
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
  CompareOptions options;
  options.method = Method::kChannel;
  options.threshold = static_cast<double>(
      std::clamp<int64_t>(evidence["pixelTolerance"].Integer().value_or(10), 0, 255));
  const Comparison change = Compare(before_, after, options);
  const bool changed = change.diff_percentage > evidence["changeThreshold"].Number().value_or(1);
  if (changed && evidence["generateDiffImage"].Flag().value_or(true)) {
    PC_RETURN_IF_ERROR(WriteFile(folder_ / Cat("step-", number, "-diff.png"),
                                 EncodePng(DrawDiff(before_, after, options), PngEffort::kQuick)));
  }
  const Record response = {{"calls", CallsToJson(result.trace)},
                           {"answer", result.trace.answer},
                           {"changed", changed},
                           {"changePercentage", change.diff_percentage}};
  PC_RETURN_IF_ERROR(WriteFile(folder_ / Cat("step-", number, "-response.json"),
                               LayOut(WithoutSecrets(response))));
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
