// Imports a panecheck recording as a single trace of all its questions.

#include "src/agent/logs/importers.h"
#include "src/agent/recording/steps.h"

namespace panecheck::internal {
namespace {

class RecordingLog : public Importer {
 public:
  RecordingLog() : Importer(std::string(kRecordingFormat)) {}

  bool Take(const Json& document) override {
    problem_ = CheckRecording(document);
    trace_.duration = Micros(0);
    for (const Json& step : ItemsOf(At(document, "steps"))) {
      for (const Json& record : ItemsOf(At(step, "turns"))) AddTurn(record);
      if (At(step, "step") != "ask") continue;
      if (step.contains("error")) trace_.errors.push_back(StringOf(At(step, "error", "message")));
      const std::string notice = Cat("The model was ", Quote(StringOf(At(step, "model"))), ".");
      if (At(step, "model") == kScriptedName && trace_.notices.empty())
        trace_.notices.push_back(notice);
    }
    return true;
  }

 private:
  void AddTurn(const Json& record) {
    const Turn turn = TurnFromJson(record);
    *trace_.duration += turn.time;
    AddTokens(At(record, "tokens", "input"), At(record, "tokens", "cached"),
              At(record, "tokens", "output"));
    if (!record.contains("calls")) trace_.answer = turn.text;
    for (const Json& call : ItemsOf(At(record, "calls"))) {
      *trace_.duration +=
          trace_.calls.emplace_back(CallFromJson(call)).duration.value_or(Micros(0));
    }
  }
};

}  // namespace

std::unique_ptr<Importer> RecordingImporter(const Json& record) {
  return At(record, "format") == kRecordingFormat ? std::make_unique<RecordingLog>() : nullptr;
}

}  // namespace panecheck::internal
