#ifndef PANECHECK_SRC_DRIVER_TREE_SUBJECT_H_
#define PANECHECK_SRC_DRIVER_TREE_SUBJECT_H_

#include "src/driver/search.h"
#include "src/results/baseline_check.h"

namespace panecheck::internal {

// The text of an element tree, as the subject of a baseline check.
class TreeSubject : public Subject {
 public:
  TreeSubject(BoundSelector target, std::vector<Selector> ignore,
              Scope scope = Scope::kWithContents)
      : target_(std::move(target)), ignore_(std::move(ignore)), scope_(scope) {}

  std::string_view noun() const override { return "Tree"; }
  std::string_view extension() const override { return kTreeExtension; }
  bool live() const override { return true; }
  absl::Status LoadBaseline(std::string_view bytes, const Path& path) override;
  absl::StatusOr<bool> Observe(const Deadline& deadline) override;
  std::optional<Clock::time_point> UnchangedSince() override { return unchanged_since_; }
  absl::Status CatchUp(const Deadline& deadline) override {
    return target_.surface->view().Frames(false)->CatchUp(deadline);
  }
  bool MatchesBaseline() override { return latest_ == baseline_; }
  void WaitForChange(const Deadline& deadline) override {
    target_.surface->WaitForChange(deadline);
  }
  void KeepLatest() override { kept_ = latest_; }
  std::string Describe() override;
  std::string Encode() override;
  Difference DescribeDifference() override;
  std::string DescribeChanges(bool steady) override;

 private:
  using Lines = std::vector<std::string>;

  BoundSelector target_;
  std::vector<Selector> ignore_;
  Scope scope_;
  Lines baseline_;
  Lines before_;
  Lines latest_;
  Lines kept_;
  std::optional<Clock::time_point> unchanged_since_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_TREE_SUBJECT_H_
