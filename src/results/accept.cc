#include "src/results/accept.h"

#include <algorithm>
#include <map>

#include "src/base/text.h"
#include "src/base/text_file.h"
#include "src/image/png.h"
#include "src/results/baseline_folders.h"
#include "src/results/baselines.h"
#include "src/results/names.h"
#include "src/results/test_record.h"

namespace panecheck::internal {
namespace {

// A download from CI may wrap the results folder in a few more.
constexpr int kDeepestResult = 6;

struct Candidate {
  Path folder;
  ProgramInfo program;
  std::string test;
  std::string started;
  CheckRecord check;
};

void FindResultFiles(const Path& folder, int depth, std::vector<Path>& files) {
  if (Exists(folder / kResultFile)) return files.push_back(folder / kResultFile);
  if (depth == kDeepestResult) return;
  for (const Path& entry : ListFolder(folder)) {
    std::error_code error;
    if (!std::filesystem::is_symlink(entry, error)) FindResultFiles(entry, depth + 1, files);
  }
}

absl::Status Refusal(std::string_view reason, std::string_view hint = {}) {
  return Error(ErrorCode::kFileError, reason, hint);
}

absl::StatusOr<Path> Destination(const Candidate& candidate, const AcceptOptions& options) {
  const std::string& name = candidate.check.baseline;
  const Path relative = name;
  if (!StaysBelow(relative) || std::distance(relative.begin(), relative.end()) != 3 ||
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
  if (!candidate.check.acceptable) {
    return Refusal("The target was not steady, or two checks with this name saw different things.",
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

}  // namespace

absl::StatusOr<std::vector<AcceptedFile>> Accept(const AcceptOptions& options) {
  const std::string shown = ForDisplay(options.results);
  if (!IsFolder(options.results)) return Refusal(Cat(shown, " is not a folder."));
  std::vector<Path> result_files;
  FindResultFiles(options.results, 0, result_files);
  if (result_files.empty()) {
    return Refusal(Cat(shown, " holds no results."),
                   "Give the folder that a failure names, usually BUILD/panecheck-results.");
  }

  std::vector<AcceptedFile> files;
  std::map<std::pair<std::string, std::string>, Candidate> latest;
  for (const Path& path : result_files) {
    const absl::StatusOr<TestResult> result = ReadTestResult(path);
    if (!result.ok()) {
      files.push_back(
          {AcceptedFile::Outcome::kRefused, ForDisplay(path), {}, Explain(result.status())});
      continue;
    }
    // Within one result the first check of a name is the one that an update would have written.
    for (const CheckRecord& check : result->checks) {
      Candidate& known = latest[{result->program.name, check.baseline}];
      if (!known.started.empty() && known.started >= result->started) continue;
      known = {path.parent_path(), result->program, Cat(result->suite, ".", result->test),
               result->started, check};
    }
  }
  for (const auto& [key, candidate] : latest) {
    if (candidate.check.verdict != "failed") continue;
    AcceptedFile& file = files.emplace_back();
    file.test = candidate.test;
    file.reason = Explain(Apply(candidate, options, file));
  }
  return files;
}

}  // namespace panecheck::internal
