#include "matchers/agent/test_stage.h"

#include "matchers/core/program.h"
#include "matchers/core/test_context.h"
#include "src/agent/models/model_client.h"
#include "src/base/secrets.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

struct Current {
  std::shared_ptr<Tape> tape;
  std::shared_ptr<Masks> masks;
  const testing::TestInfo* test = nullptr;
};

Current& TheCurrent() {
  static auto* const kCurrent = new Current;
  return *kCurrent;
}

void SaveRecording(const Tape& tape, const testing::TestInfo& test) {
  if (tape.steps().empty() || !tape.place().ok() || test.result()->Skipped()) return;
  TestContext& context = TestContext::Current();
  const bool failed = test.result()->Failed();
  // What a failed test did is worth a look, but it must not replace a good recording.
  const absl::StatusOr<Path> file =
      failed ? context.EvidencePath(tape.place()->target.filename()) : tape.place()->target;
  const absl::Status saved = file.ok() ? tape.Save(*file) : file.status();
  if (!saved.ok()) {
    context.Report(ToVerdict(Extend(saved, " The recording was not saved.")), false,
                   {test.file(), test.line()});
  } else if (failed) {
    Print("panecheck: the test failed, so its recording is not replaced. This attempt is in " +
          ForDisplay(*file));
  } else {
    Print("panecheck: recorded " + ForDisplay(*file));
  }
}

absl::StatusOr<Tape::Place> FindPlace(const testing::TestInfo* test) {
  if (test == nullptr) {
    return Invalid("A recording belongs to a test, and no test is running.",
                   "Move this into a test's body, SetUp or TearDown.");
  }
  PC_ASSIGN_OR_RETURN(TestBaselines* const baselines, TestContext::Current().Baselines());
  PC_ASSIGN_OR_RETURN(const Baseline file, baselines->Find("agent", kRecordingExtension, ""));
  const std::vector<std::string> arguments = testing::internal::GetArgvs();
  const Flags& flags = ThisProgram().flags;
  return Tape::Place{
      file.existing, file.target,
      Cat("To record it: ", arguments.empty() ? "PROGRAM" : ShellWord(arguments[0]), " ",
          ShellWord(Cat("--gtest_filter=", test->test_suite_name(), ".", test->name())),
          " --panecheck_llm=record",
          flags.baselines.empty()
              ? ""
              : " " + ShellWord("--panecheck_baselines=" + ForDisplay(flags.baselines)),
          " [--panecheck_model=PROVIDER:MODEL]")};
}

// One object for each name, so that a conversation goes on with the same model.
absl::StatusOr<Model> FlagModel(const std::string& name) {
  static auto* const kModels = new std::map<std::string, Model>{{"", Model()}};
  if (kModels->count(name) == 0) {
    PC_ASSIGN_OR_RETURN(Model model, ModelNamed(name));
    kModels->emplace(name, std::move(model));
  }
  return kModels->at(name);
}

}  // namespace

void FinishRecording() {
  const Current current = std::exchange(TheCurrent(), {});
  if (current.tape == nullptr || current.test == nullptr) return;
  const Tape& tape = *current.tape;
  if (tape.records()) return SaveRecording(tape, *current.test);
  // Of a test that no longer reads its recording, nothing is known.
  const int64_t unused = tape.CountUnused("ask") + tape.CountUnused("verdict");
  if (unused == 0 || !tape.questioned() || !current.test->result()->Passed()) return;
  const absl::Status drift = tape.Drift(
      Cat("The test ended with ", Plural(unused, "question"), " of its recording left."));
  if (ThisProgram().flags.strict_drift) {
    TestContext::Current().Report(ToVerdict(drift), false,
                                  {current.test->file(), current.test->line()});
  } else {
    Print("panecheck: " + MessageOf(drift));
  }
}

absl::StatusOr<Stage> CurrentStage(bool for_judge) {
  [[maybe_unused]] static const bool kRegistered =
      (TestContext::AtEndOfEachTest(FinishRecording), true);
  const Flags& flags = ThisProgram().flags;
  const testing::TestInfo* test = testing::UnitTest::GetInstance()->current_test_info();
  Current& current = TheCurrent();
  if (current.tape == nullptr || current.test != test) {
    current = {std::make_shared<Tape>(flags.llm, FindPlace(test)), std::make_shared<Masks>(), test};
    current.masks->NoteEnvironment();
  }
  constexpr int kPatience = 6;
  Stage stage = {current.tape, current.masks, kPatience * flags.timeout};
  PC_ASSIGN_OR_RETURN(stage.model,
                      FlagModel(for_judge && !flags.judge.empty() ? flags.judge : flags.model));
  stage.strict_drift = flags.strict_drift;
  stage.notice = [](const std::string& notice) {
    Print("panecheck: " + notice);
    if (TestRecord* record = TestContext::Current().record()) record->AddNotice(Concealed(notice));
  };
  return stage;
}

}  // namespace panecheck::internal
