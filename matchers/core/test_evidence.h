// What the running test leaves for its report: its record, its actions, and how its witnesses
// stood.

#ifndef PANECHECK_MATCHERS_CORE_TEST_EVIDENCE_H_
#define PANECHECK_MATCHERS_CORE_TEST_EVIDENCE_H_

#include <deque>
#include <memory>
#include <set>
#include <thread>

#include "gtest/gtest.h"
#include "src/results/test_record.h"
#include "src/results/witness.h"

namespace panecheck::internal {

// It testifies to every test for as long as it lives.
void AddWitness(const std::shared_ptr<Witness>& witness);

class TestEvidence {
 public:
  // Null between tests, where nothing is kept.
  explicit TestEvidence(const testing::TestInfo* test);

  TestRecord& Record();
  // For a test that keeps a record of its own.
  void Disown() { disowned_ = true; }

  // Pictures are taken only under --panecheck_steps.
  void BeginAction(const std::string& place, const std::string& what);
  void EndAction(const std::string& place, const std::string& what, bool succeeded);
  // For one that takes no time.
  void LogAction(const std::string& place, const std::string& what);

  // Lines for a failure's message: the witnesses' remarks, the last actions, and where the evidence
  // is.
  std::string Testimony();
  void NoteFailure(const testing::TestPartResult& failure);
  // Before a witness goes. It keeps what the witness has, if the test has failed.
  void Dismiss(Witness& witness);
  void Finish(const std::string& verdict, std::vector<std::string> used);

 private:
  bool kept() const { return test_ != nullptr && !disowned_; }
  int64_t Now() const;
  void Gather(Witness& witness);
  void GatherAll();
  void PictureAction(ActionRecord& action);

  const testing::TestInfo* test_;
  bool disowned_ = false;
  bool failed_ = false;
  const std::thread::id thread_ = std::this_thread::get_id();
  const std::chrono::system_clock::time_point start_ = std::chrono::system_clock::now();
  std::optional<TestRecord> record_;
  std::deque<ActionRecord> actions_;
  std::set<const Witness*> gathered_;

  std::vector<int64_t> begun_;  // An action may be made of others.
  std::map<const Witness*, Snapshot> before_;
  Clock::time_point pictured_at_;
  int steps_ = 0;
};

// "FILE:LINE: message", without secrets.
std::string TextOfFailure(const testing::TestPartResult& failure);

// Tells ctest's readers and GitHub of a failed test.
void Announce(const TestResult& result, const Path& folder);

}  // namespace panecheck::internal

#endif  // PANECHECK_MATCHERS_CORE_TEST_EVIDENCE_H_
