#include "src/results/decisions.h"

#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/loose_json.h"

namespace panecheck::internal {
namespace {

constexpr int kDecisionsFormat = 1;

Path FileFor(const Path& actual) { return actual.parent_path() / "review.json"; }

Record ReadDecisions(const Path& actual) {
  const Record all =
      Exists(FileFor(actual)) ? ReadRecordFile(FileFor(actual)).value_or(nullptr) : nullptr;
  return MembersOf(At(all, "decisions"));
}

}  // namespace

std::string DecisionOn(const Path& actual) {
  return StringOf(At(ReadDecisions(actual), actual.filename().string()));
}

absl::Status Decide(const Path& actual, const std::string& decision) {
  Record decisions = ReadDecisions(actual);
  decisions[actual.filename().string()] = decision;
  return WriteFile(FileFor(actual),
                   DumpJson({{"format", kDecisionsFormat}, {"decisions", decisions}}));
}

}  // namespace panecheck::internal
