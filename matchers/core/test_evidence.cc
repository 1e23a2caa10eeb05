#include "matchers/core/test_evidence.h"

#include <iostream>
#include <nlohmann/json.hpp>

#include "matchers/core/program.h"
#include "matchers/core/test_context.h"
#include "src/base/json.h"
#include "src/base/secrets.h"
#include "src/base/system.h"
#include "src/results/announcements.h"

namespace panecheck::internal {
namespace {

constexpr size_t kActionsShown = 5;
constexpr size_t kActionsKept = 1000;

std::vector<std::weak_ptr<Witness>>& Registered() {
  static auto* const kAll = new std::vector<std::weak_ptr<Witness>>;
  return *kAll;
}

std::vector<std::shared_ptr<Witness>> Witnesses() {
  std::vector<std::shared_ptr<Witness>> living;
  for (const std::weak_ptr<Witness>& one : Registered()) {
    if (std::shared_ptr<Witness> witness = one.lock()) living.push_back(std::move(witness));
  }
  return living;
}

}  // namespace

void AddWitness(const std::shared_ptr<Witness>& witness) {
  const std::vector<std::shared_ptr<Witness>> living = Witnesses();
  Registered().assign(living.begin(), living.end());
  Registered().push_back(witness);
}

TestEvidence::TestEvidence(const testing::TestInfo* test) : test_(test) {}

int64_t TestEvidence::Now() const {
  return std::chrono::duration_cast<Millis>(std::chrono::system_clock::now() - start_).count();
}

TestRecord& TestEvidence::Record() {
  if (!record_)
    record_.emplace(RunFolder(), ThisProgram().info, test_->test_suite_name(), test_->name(),
                    start_);
  return *record_;
}

void TestEvidence::BeginAction(const std::string& place, const std::string& what) {
  begun_.push_back(Now());
  if (!kept() || begun_.size() > 1) return;
  if (Journal* journal = ThisProgram().journal.get()) journal->BeginAction(place, what);
  if (!ThisProgram().flags.steps) return;
  for (const std::shared_ptr<Witness>& witness : Witnesses()) {
    if (std::optional<Snapshot> snapshot = witness->Look())
      before_[witness.get()] = *std::move(snapshot);
  }
  pictured_at_ = Clock::now();
  begun_.back() = Now();
}

void TestEvidence::EndAction(const std::string& place, const std::string& what, bool succeeded) {
  const int64_t begun = begun_.empty() ? Now() : begun_.back();
  const bool outermost = begun_.size() == 1;
  if (!begun_.empty()) begun_.pop_back();
  ActionRecord& action =
      actions_.emplace_back(ActionRecord{place, Concealed(what), begun, Now() - begun, !succeeded});
  if (kept() && outermost && ThisProgram().flags.steps) PictureAction(action);
  if (actions_.size() > kActionsKept) actions_.pop_front();
}

void TestEvidence::LogAction(const std::string& place, const std::string& what) {
  actions_.push_back({place, Concealed(what), Now()});
  if (actions_.size() > kActionsKept) actions_.pop_front();
}

void TestEvidence::PictureAction(ActionRecord& action) {
  const std::map<const Witness*, Snapshot> before = std::exchange(before_, {});
  std::vector<std::shared_ptr<Witness>> witnesses = Witnesses();
  const auto rank = [&](const std::shared_ptr<Witness>& witness) {
    return witness->LastUse() > pictured_at_           ? 0
           : witness->LastUse() == Clock::time_point() ? 1
                                                       : 2;
  };
  std::stable_sort(witnesses.begin(), witnesses.end(),
                   [&](auto& a, auto& b) { return rank(a) < rank(b); });
  for (const std::shared_ptr<Witness>& witness : witnesses) {
    const std::optional<Snapshot> after = witness->Look();
    if (!after) continue;
    action.step = ++steps_;
    const absl::Status written = [&] {
      PC_ASSIGN_OR_RETURN(const Path folder, Record().Folder());
      PC_RETURN_IF_ERROR(WriteStepPicture(folder, action.step, "after", *after));
      Json response = {{"action", action.what}, {"ok", !action.failed}};
      if (const auto earlier = before.find(witness.get()); earlier != before.end()) {
        PC_RETURN_IF_ERROR(WriteStepPicture(folder, action.step, "before", earlier->second));
        PC_ASSIGN_OR_RETURN(const StepChange change,
                            CompareStepPictures(folder, action.step, earlier->second.image,
                                                after->image, *ThisProgram().flags.steps));
        response.update({{"changed", change.changed}, {"changePercentage", change.percentage}});
      }
      return WriteFile(folder / StepFile(action.step, "response.json"), DumpJson(response));
    }();
    if (!written.ok()) Print("panecheck: a step's pictures were not saved. " + Explain(written));
    return;
  }
}

// GoogleTest may hold its own lock meanwhile, so none of this may call it.
void TestEvidence::Gather(Witness& witness) {
  if (!kept() || std::this_thread::get_id() != thread_ || !gathered_.insert(&witness).second)
    return;
  KeepTestimony(witness, Record());
}

void TestEvidence::GatherAll() {
  for (const std::shared_ptr<Witness>& witness : Witnesses()) Gather(*witness);
}

std::string TestEvidence::Testimony() {
  GatherAll();
  std::string text;
  for (const std::shared_ptr<Witness>& witness : Witnesses()) text += witness->Remarks();
  if (record_ && !record_->result().evidence.empty()) {
    const std::vector<std::string>& files = record_->result().evidence;
    text += Cat("\n  evidence: ", ForDisplay(*record_->Folder()), kOnWindows ? "\\" : "/",
                files.size() == 1 ? files[0] : Cat("{", Join(files, ","), "}"));
  }
  std::vector<std::string> last;
  for (auto action = actions_.rbegin(); action != actions_.rend() && last.size() < kActionsShown;
       ++action) {
    if (!action->failed)
      last.insert(last.begin(), Cat("\n    ", action->place, ": ", action->what));
  }
  if (!last.empty()) text += "\n  last actions:" + Join(last, "");
  return text;
}

void TestEvidence::NoteFailure(const testing::TestPartResult& failure) {
  failed_ = true;
  if (!kept()) return;
  GatherAll();
  Record().AddFailure(TextOfFailure(failure));
}

void TestEvidence::Dismiss(Witness& witness) {
  if (failed_) Gather(witness);
  gathered_.erase(&witness);
  before_.erase(&witness);
}

void TestEvidence::Finish(const std::string& verdict, std::vector<std::string> used) {
  if (!kept() || (!record_ && used.empty())) return;
  TestResult& result = Record().result();
  result.used = std::move(used);
  if (failed_) GatherAll();
  if (failed_ || steps_ > 0) result.actions.assign(actions_.begin(), actions_.end());
  const absl::Status saved = record_->Finish(verdict);
  if (!saved.ok()) return Print("panecheck: the result was not saved. " + Explain(saved));
  if (failed_) Announce(result, *record_->Folder());
}

std::string TextOfFailure(const testing::TestPartResult& failure) {
  const std::string place = failure.file_name() == nullptr
                                ? ""
                                : Cat(failure.file_name(), ":", failure.line_number(), ": ");
  return Concealed(place + failure.message());
}

void Announce(const TestResult& result, const Path& folder) {
  const Variables environment = CurrentVariables();
  std::cout << Announcements(result, folder, environment) << std::flush;
  AddToJobSummary(SummaryOfFailure(Cat(result.suite, ".", result.test), result.failures),
                  environment);
  int number = 0;
  for (const Path& picture : PicturesOf(result, folder))
    testing::Test::RecordProperty(Cat("attachment_", ++number), picture.string());
}

}  // namespace panecheck::internal
