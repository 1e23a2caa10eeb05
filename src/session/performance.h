// One run of a case, from a clean state: its servers, its desktop, its conversation and its files.
#ifndef PANECHECK_SRC_SESSION_PERFORMANCE_H_
#define PANECHECK_SRC_SESSION_PERFORMANCE_H_

#include "src/agent/harness.h"
#include "src/session/assertions.h"
#include "src/session/cases.h"

namespace panecheck::internal::session {

class Performance {
 public:
  Performance(const Case& what, const RunSettings& settings);
  CaseResult Run();

 private:
  // ---- run_case.cc ----
  absl::Status Prepare();
  absl::Status ConnectServers();
  absl::StatusOr<McpServer> ServerFor(const Node& server);
  absl::StatusOr<World*> TheWorld();
  // The model that a flag or a provider's name stands for.
  absl::StatusOr<Model> ModelFor(const std::string& instead, const Node& name);
  void RunSteps(CaseResult& result);
  void JudgeCriteria(CaseResult& result);
  void Conclude(CaseResult& result);
  Failure FailureOf(const absl::Status& status, int line) const;

  // ---- run_step.cc ----
  // An error means that no later step can run.
  absl::Status RunStep(const Node& step, StepResult& result);
  absl::Status Attempt(const Node& step, const std::string& lead, StepResult& result);
  absl::StatusOr<StepFacts> Act(const Node& step, const std::string& lead, StepResult& result);
  absl::StatusOr<std::vector<std::string>> Offered(const Node& step, std::set<std::string>& hidden);
  absl::Status DetectClarification(StepFacts& facts);
  absl::Status CheckBaseline(Subject& subject, const std::string& name, int line, bool tentative);
  Millis LimitFor(const Node& step) const;

  // ---- evidence.cc ----
  KeepEvidence Keeper();
  // How the desktop stood at the first failure, if it has any window.
  void KeepFailure();
  absl::Status KeepBefore(int number);
  absl::Status KeepAfter(int number, const StepResult& result);
  absl::StatusOr<Image> Keep(int number, const char* moment);

  const Node& Setting(std::string_view name) const { return what_.file->root["settings"][name]; }
  bool AsksAModel() const { return !what_.scripted && !stage_.tape->replays(); }

  const Case& what_;
  const RunSettings& settings_;
  TestRecord record_;
  TestBaselines baselines_;
  std::set<Path> settled_;
  Path folder_;
  Stage stage_;
  std::unique_ptr<World> world_;
  std::optional<Scope> scope_;
  std::optional<Harness> harness_;
  Model judge_;
  Micros spent_{0};
  bool keeps_evidence_ = false;
  Image before_;
  std::vector<Image> pictures_;  // For a scenario's judge: at the start, and after each step.
  Record story_ = Record::array();
};

}  // namespace panecheck::internal::session

#endif  // PANECHECK_SRC_SESSION_PERFORMANCE_H_
