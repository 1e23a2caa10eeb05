#include "src/results/review.h"

#include "src/base/text.h"
#include "src/results/decisions.h"

namespace panecheck::internal {

Review::Review(const std::vector<Path>& results, const Path& baselines) {
  for (const Path& folder : results) {
    const absl::StatusOr<ResultFiles> found = FindResultFiles(folder);
    const absl::StatusOr<Runs> runs = ReadRuns({folder});
    if (!found.ok() || !runs.ok()) continue;
    for (const StoredCheck& stored : FindLatestChecks(*found, *runs).checks) {
      if (stored.check.verdict == "failed" && !stored.actual().empty())
        checks_[Resolved(stored.actual())] = {stored, {folder, baselines}};
    }
  }
}

std::string Review::StateOf(const Path& actual) const {
  const auto found = checks_.find(actual);
  if (found == checks_.end()) return "outdated";
  if (IsBaseline(found->second.first, found->second.second)) return "accepted";
  return IsRejected(actual).value_or(false) ? "rejected" : "open";
}

std::string Review::BaselineOf(const Path& actual) const {
  const auto found = checks_.find(actual);
  return found == checks_.end() ? "" : found->second.first.check.baseline;
}

absl::StatusOr<std::string> Review::Decide(const Path& actual, const std::string& seen,
                                           const std::string& wanted) const {
  const std::string state = StateOf(actual);
  if (state == "outdated") return Invalid("The test has run again. Reload the page.");
  if (state == wanted) return "";
  if (state != seen) return Invalid(Cat("Another tab or command has already made it ", state, "."));
  PC_ASSIGN_OR_RETURN(const bool rejected, IsRejected(actual));

  const auto& [stored, options] = checks_.at(actual);
  std::string log;
  if (wanted == "accepted") {
    AcceptedFile file;
    PC_RETURN_IF_ERROR(WriteBaseline(stored, options, file));
    log = "wrote " + ForDisplay(file.baseline);
  } else if (state == "accepted") {
    PC_ASSIGN_OR_RETURN(const Path baseline, RestoreBaseline(stored, options));
    log = (Exists(baseline) ? "restored " : "deleted ") + ForDisplay(baseline);
  }
  // Downloaded results may be read-only, so they are written only when that is needed.
  if (rejected != (wanted == "rejected")) PC_RETURN_IF_ERROR(SetRejected(actual, !rejected));
  return log;
}

}  // namespace panecheck::internal
