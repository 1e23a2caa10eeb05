// Our own recordings, as one trace of all their questions.

#include "src/agent/logs/importers.h"
#include "src/agent/recording/steps.h"

namespace panecheck::internal {
namespace {

class Recording : public Importer {
 public:
  Recording() : Importer(std::string(kRecordingFormat)) {}

  bool Take(const Record& document) override {
    problem_ = CheckRecording(document);
    trace_.duration = Micros(0);
    for (const Record& step : ItemsOf(At(document, "steps"))) {
      for (const Record& record : ItemsOf(At(step, "turns"))) TakeTurn(record);
      if (At(step, "step") != "ask") continue;
      if (step.contains("error")) trace_.errors.push_back(StringOf(At(step, "error", "message")));
      const std::string notice = Cat("The model was ", Quote(StringOf(At(step, "model"))), ".");
      if (At(step, "model") == kScriptedName && trace_.notices.empty())
        trace_.notices.push_back(notice);
    }
    return true;
  }

 private:
  void TakeTurn(const Record& record) {
    const Turn turn = TurnFromRecord(record);
    *trace_.duration += turn.time;
    AddTokens(At(record, "tokens", "input"), At(record, "tokens", "cached"),
              At(record, "tokens", "output"));
    if (!record.contains("calls")) trace_.answer = turn.text;
    for (const Record& call : ItemsOf(At(record, "calls"))) {
      *trace_.duration +=
          trace_.calls.emplace_back(CallFromRecord(call)).duration.value_or(Micros(0));
    }
  }
};

}  // namespace

std::unique_ptr<Importer> RecordingImporter(const Record& record) {
  return At(record, "format") == kRecordingFormat ? std::make_unique<Recording>() : nullptr;
}

}  // namespace panecheck::internal
