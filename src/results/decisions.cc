#include "src/results/decisions.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

constexpr int kDecisionsFormat = 1;

Path FileFor(const Path& actual) { return actual.parent_path() / "review.json"; }

// An unrecognised file may contain a rejection, so it is neither ignored nor overwritten.
absl::StatusOr<Json> ReadDecisions(const Path& actual) {
  const Path file = FileFor(actual);
  if (!Exists(file)) return Json::object();
  PC_ASSIGN_OR_RETURN(const Json all, ReadJsonFile(file));
  const Json& decisions = At(all, "decisions");
  const auto is_known = [](const Json& one) { return one == "accepted" || one == "rejected"; };
  if (At(all, "format") == kDecisionsFormat && decisions.is_object() &&
      std::all_of(decisions.begin(), decisions.end(), is_known))
    return decisions;
  return Error(ErrorCode::kFileError,
               Cat(ForDisplay(file), " is not a review of format ", kDecisionsFormat, "."),
               "Use the panecheck that wrote it, or delete it to forget its decisions.");
}

}  // namespace

absl::StatusOr<bool> IsRejected(const Path& actual) {
  if (actual.empty()) return false;
  PC_ASSIGN_OR_RETURN(const Json decisions, ReadDecisions(actual));
  return At(decisions, actual.filename().string()) == "rejected";
}

absl::Status SetRejected(const Path& actual, bool rejected) {
  PC_ASSIGN_OR_RETURN(Json decisions, ReadDecisions(actual));
  if (rejected) {
    decisions[actual.filename().string()] = "rejected";
  } else if (decisions.erase(actual.filename().string()) == 0) {
    return absl::OkStatus();
  }
  return WriteFile(FileFor(actual),
                   DumpJson({{"format", kDecisionsFormat}, {"decisions", decisions}}));
}

}  // namespace panecheck::internal
