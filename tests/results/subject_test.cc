// When a Watcher calls a subject steady, also if snapshots are slow, as on a busy machine.

#include "src/results/subject.h"

#include "tests/support/support.h"

namespace panecheck::internal {
namespace {

// Each snapshot takes a second, which is longer than a subject needs to be steady.
class SlowSubject : public Subject {
 public:
  explicit SlowSubject(int changes) : changes_(changes) {}

  absl::StatusOr<bool> Observe(const Deadline&) override {
    std::this_thread::sleep_for(2 * kSteadyTime);
    return snapshots_++ <= changes_;
  }
  void WaitForChange(const Deadline& deadline) override { Polling::WaitForChange(deadline); }

  std::string_view noun() const override { return "Screen"; }
  std::string_view extension() const override { return ".png"; }
  bool live() const override { return true; }
  absl::Status LoadBaseline(std::string_view, const Path&) override { return absl::OkStatus(); }
  bool MatchesBaseline() override { return false; }
  void KeepLatest() override {}
  std::string Describe() override { return ""; }
  std::string Encode() override { return ""; }
  Difference DescribeDifference() override { return {}; }
  std::string DescribeChanges(bool) override { return ""; }

 private:
  const int changes_;
  int snapshots_ = 0;
};

TEST(WatcherTest, AStillSubjectIsSteadyHoweverSlowItsSnapshotsAre) {
  SlowSubject subject(0);
  EXPECT_TRUE(Watcher(subject).UntilSteady(Deadline(Millis(100))).value());
}

TEST(WatcherTest, TheWaitForASubjectThatKeepsChangingEnds) {
  SlowSubject subject(10);
  EXPECT_FALSE(Watcher(subject).UntilSteady(Deadline(Millis(100))).value());
}

}  // namespace
}  // namespace panecheck::internal
