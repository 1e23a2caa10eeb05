// Checks in which a model gives the verdict. The verdict is recorded. On replay it is valid only if
// the claim and the evidence are unchanged.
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

// Saves a picture of a failed check. Returns a message line that starts with a newline, or "".
using SaveEvidence = std::function<std::string(const std::string& stem, const std::string& png)>;

struct ScreenClaim {
  std::string claim;
  ScreenRequest screen;
  Image before;  // Empty unless the claim is about a change.
  Millis timeout;
};

// If `run_context.model` is set, it replaces `judge`, unless `judge` is scripted.
absl::StatusOr<Judgement> JudgeScreen(const Model& judge, const ScreenClaim& claim,
                                      const RunContext& run_context, const SaveEvidence& keep);
absl::StatusOr<Judgement> JudgeText(const Model& judge, const std::string& claim,
                                    const std::string& text, const RunContext& run_context);
// Judges a sequence of steps. `facts` lists the actions, and `pictures` are the screenshots.
absl::StatusOr<Judgement> JudgeHistory(const Model& judge, const std::string& claim,
                                       const Json& facts, const std::vector<Image>& pictures,
                                       const RunContext& run_context, const SaveEvidence& keep);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_AGENT_JUDGE_H_
