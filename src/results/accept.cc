#include "src/results/accept.h"

#include <algorithm>
#include <map>
#include <set>

#include "src/base/file_lock.h"
#include "src/base/text.h"
#include "src/base/text_file.h"
#include "src/image/png.h"
#include "src/results/baseline_check.h"
#include "src/results/baseline_folders.h"
#include "src/results/baselines.h"
#include "src/results/decisions.h"
#include "src/results/names.h"
#include "src/results/runs.h"
#include "src/results/test_record.h"

namespace panecheck::internal {
namespace {

struct Candidate {
  Path folder;
  ProgramInfo program;
  std::string test;
  std::string started;
  CheckRecord check;
};

bool Fits(const std::string& name, const std::string& filter) {
  size_t at = 0;
  for (const std::string& part : Split(filter, '*')) {
    if ((at = name.find(part, at)) == std::string::npos) return false;
    at += part.size();
  }
  return true;
}

absl::Status Refusal(std::string_view reason, const Hint& hint = {}) {
  return Error(ErrorCode::kFileError, reason, hint);
}

absl::StatusOr<Path> Destination(const Candidate& candidate, const AcceptOptions& options) {
  const std::string& name = candidate.check.baseline;
  const Path relative = name;
  if (!StaysBelow(relative) || std::distance(relative.begin(), relative.end()) < 3 ||
      name.find_first_of(std::string_view("\\\0", 2)) != std::string::npos ||
      !(EndsWith(name, kImageExtension) || EndsWith(name, kTreeExtension))) {
    return Refusal(Cat(Quote(name), " is not the path of a baseline."));
  }
  Path folder = options.baselines;
  if (folder.empty()) {
    PC_ASSIGN_OR_RETURN(folder, FindBaselineFolder(candidate.program, options.results));
  }
  if (!IsInside(folder / relative, folder)) {
    return Refusal(Cat(Quote(name), " leads out of the baseline folder ", ForDisplay(folder), "."));
  }
  return folder / relative;
}

absl::StatusOr<std::string> ReadActual(const Candidate& candidate) {
  const auto name = candidate.check.files.find("actual");
  if (name == candidate.check.files.end()) return Refusal("The result names no actual file.");
  const Path file = candidate.folder / name->second;
  if (!IsInside(file, candidate.folder)) {
    return Refusal(Cat(Quote(name->second), " leads out of the results folder."));
  }
  PC_ASSIGN_OR_RETURN(std::string content, ReadFile(file, kLargestPngFile));
  if (!EndsWith(candidate.check.baseline, kImageExtension)) return DecodeTextFile(content, file);
  PC_RETURN_IF_ERROR(DecodePngFile(content, file).status());
  return content;
}

absl::Status Apply(const Candidate& candidate, const AcceptOptions& options, AcceptedFile& file) {
  PC_ASSIGN_OR_RETURN(file.baseline, Destination(candidate, options));
  if (!options.dry_run) RemoveOrphanedDrafts(file.baseline.parent_path());
  if (!candidate.check.acceptable) {
    return Refusal(
        "The target was not steady, the test had already failed, or two checks or repeats with "
        "this name saw different things.",
        "The test's failure message says which.");
  }
  PC_ASSIGN_OR_RETURN(const std::string actual, ReadActual(candidate));
  if (Exists(file.baseline)) {
    PC_ASSIGN_OR_RETURN(const std::string present, ReadFile(file.baseline, kLargestPngFile));
    if (present == actual) {
      file.outcome = AcceptedFile::Outcome::kUnchanged;
      return absl::OkStatus();
    }
    // A checkout may have converted a text file's line ends.
    const std::string& then = candidate.check.baseline_checksum;
    if (Checksum(present) != then &&
        Checksum(DecodeTextFile(present, file.baseline).value_or("")) != then) {
      return Refusal(Cat(ForDisplay(file.baseline), " has changed since that run."),
                     "Run the test again.");
    }
  }
  if (!options.dry_run) PC_RETURN_IF_ERROR(WriteFile(file.baseline, actual, Durability::kStored));
  file.outcome = AcceptedFile::Outcome::kAccepted;
  return absl::OkStatus();
}

// Names the failed tests, or the whole run, whose files could not be written.
std::vector<std::string> TestsWithLostResults(const Runs& runs, const ResultFiles& found) {
  std::vector<std::string> lost;
  for (auto attempt = runs.attempts.begin(); attempt != runs.attempts.end(); ++attempt) {
    if (attempt->superseded || attempt->Text("verdict") == "passed") continue;
    const auto next = std::find_if(attempt + 1, runs.attempts.end(), [&](const Attempt& it) {
      return it.journal == attempt->journal;
    });
    const bool has_sessions = next != runs.attempts.end() && !next->is_test;
    const Json& failures = At(attempt->result, "failures");
    const auto lacks_evidence = [](const Json& failure) {
      return StringOf(failure).find(kNoEvidenceSaved) != std::string::npos;
    };
    if ((attempt->Text("verdict") == "failed" && attempt->folder.empty() && !has_sessions) ||
        std::any_of(failures.begin(), failures.end(), lacks_evidence))
      lost.push_back(attempt->name());
  }
  for (const Path& journal : found.journals) {
    const Path run = Resolved(journal).parent_path().parent_path();
    const auto is_later = [&](const Attempt& it) { return it.run.filename() > run.filename(); };
    if (FileInfoOf(journal).size == 0 && !IsLocked(journal) &&
        std::none_of(runs.attempts.begin(), runs.attempts.end(), is_later))
      lost.push_back(ForDisplay(run));
  }
  return lost;
}

}  // namespace

absl::StatusOr<std::vector<AcceptedFile>> Accept(const AcceptOptions& options) {
  PC_ASSIGN_OR_RETURN(const ResultFiles found, FindResultFiles(options.results));
  std::vector<AcceptedFile> files;
  std::map<std::pair<std::string, std::string>, Candidate> latest;
  PC_ASSIGN_OR_RETURN(const Runs runs, ReadRuns({options.results}));
  std::set<Path> superseded;
  for (const Attempt& attempt : runs.attempts) {
    if (attempt.superseded) superseded.insert(attempt.folder);
  }
  for (const std::string& test : TestsWithLostResults(runs, found)) {
    files.push_back({AcceptedFile::Outcome::kRefused,
                     test,
                     {},
                     "Its results could not be saved. Make room for them, and run it again."});
  }
  for (const Path& path : found.results) {
    if (superseded.count(Resolved(path.parent_path())) != 0) continue;
    const absl::StatusOr<TestResult> result = ReadTestResult(path);
    if (!result.ok()) {
      files.push_back(
          {AcceptedFile::Outcome::kRefused, ForDisplay(path), {}, Explain(result.status())});
      continue;
    }
    // Within one result, use the first check with each name, as an update would have done.
    for (const CheckRecord& check : result->checks) {
      Candidate& known = latest[{result->program.name, check.baseline}];
      if (!known.started.empty() && known.started >= result->started) continue;
      known = {path.parent_path(), result->program, Cat(result->suite, ".", result->test),
               result->started, check};
    }
  }
  std::vector<const Candidate*> due;
  std::set<std::string> unmatched_filters(options.filters.begin(), options.filters.end());
  for (const auto& [key, candidate] : latest) {
    bool wanted = options.filters.empty();
    for (const std::string& filter : options.filters) {
      if (!Fits(Cat(candidate.test, "/", candidate.check.name), filter)) continue;
      wanted = true;
      unmatched_filters.erase(filter);
    }
    if (wanted && candidate.check.verdict == "failed") due.push_back(&candidate);
  }
  if (!unmatched_filters.empty()) {
    return Invalid(Cat("No check fits the filter ", Quote(*unmatched_filters.begin()), "."),
                   "A filter is a part of Suite.Test/name, in which * is any text.");
  }
  for (const Candidate* one : due) {
    const Candidate& candidate = *one;
    AcceptedFile& file = files.emplace_back();
    file.test = candidate.test;
    const auto actual = candidate.check.files.find("actual");
    const absl::StatusOr<std::string> decision =
        actual == candidate.check.files.end() ? std::string()
                                              : DecisionOn(candidate.folder / actual->second);
    if (!decision.ok()) {
      file.reason = Explain(decision.status());
    } else if (*decision == "rejected") {
      file = {AcceptedFile::Outcome::kRejected, candidate.test, candidate.check.baseline,
              "It was rejected in a review."};
    } else {
      file.reason = Explain(Apply(candidate, options, file));
    }
  }
  return files;
}

AcceptedFile AcceptOne(const Path& actual, const AcceptOptions& options) {
  AcceptedFile file;
  const absl::StatusOr<TestResult> result = ReadTestResult(actual.parent_path() / kResultFile);
  file.reason =
      result.ok() ? "The test's result no longer has this check." : Explain(result.status());
  if (!result.ok()) return file;
  for (const CheckRecord& check : result->checks) {
    const auto named = check.files.find("actual");
    if (named == check.files.end() || named->second != actual.filename()) continue;
    file.test = Cat(result->suite, ".", result->test);
    file.reason = Explain(Apply(
        {actual.parent_path(), result->program, file.test, result->started, check}, options, file));
  }
  return file;
}

}  // namespace panecheck::internal
