// Checks that a model decides. Its verdict is recorded, and on replay it stands only for as long as
// what it was given stays the same.
#ifndef PANECHECK_SRC_AGENT_JUDGE_H_
#define PANECHECK_SRC_AGENT_JUDGE_H_

#include "src/agent/run_context.h"
#include "src/results/screen_subject.h"

namespace panecheck::internal {

struct Judgement {
  bool holds = false;
  std::string reason;
  std::string model;
  std::string evidence = {};  // Lines for a message.
};

// Keeps a picture of a failed check. Returns a line for a message, after a line end; or nothing.
using SaveEvidence = std::function<std::string(const std::string& stem, const std::string& png)>;

struct ScreenClaim {
  std::string claim;
  ScreenRequest screen;
  Image before;  // Empty unless the claim is about a change.
  Millis timeout;
};

// The stage's model takes the place of a judge that is not scripted.
absl::StatusOr<Judgement> JudgeScreen(const Model& judge, const ScreenClaim& claim,
                                      const RunContext& run_context, const SaveEvidence& keep);
absl::StatusOr<Judgement> JudgeText(const Model& judge, const std::string& claim,
                                    const std::string& text, const RunContext& run_context);
// About a whole course of events: what was done, as JSON, and how the screen looked along the way.
absl::StatusOr<Judgement> JudgeHistory(const Model& judge, const std::string& claim,
                                       const Json& facts, const std::vector<Image>& pictures,
                                       const RunContext& run_context, const SaveEvidence& keep);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_JUDGE_H_
