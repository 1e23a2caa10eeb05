#include "src/image/file_diff.h"

#include <algorithm>
#include <array>
#include <mutex>

#include "src/base/parallel.h"
#include "src/base/rects.h"
#include "src/base/text.h"
#include "src/image/compare.h"

namespace panecheck::internal {
namespace {

absl::StatusOr<std::vector<std::string>> ListImages(const Path& folder) {
  std::vector<std::string> paths;
  PC_ASSIGN_OR_RETURN(const std::vector<Path> files, ListTree(folder));
  for (const Path& file : files) {
    if (AsciiLower(file.extension().string()) == ".png" && !IsFolder(file))
      paths.push_back(file.lexically_relative(folder).generic_string());
  }
  std::sort(paths.begin(), paths.end());
  return paths;
}

absl::Status RefuseToOverwrite(const Path& out, const Path& baseline, const Path& actual) {
  if (out.empty() || !(IsInside(out, baseline) || IsInside(out, actual))) return absl::OkStatus();
  return Invalid(
      Cat("The output ", ForDisplay(out), " is, or lies inside, one of the two inputs."));
}

}  // namespace

absl::StatusOr<FileDiff> DiffFiles(const Path& baseline, const Path& actual,
                                   const CompareOptions& options, const Path& out, DrawWhen draw) {
  PC_RETURN_IF_ERROR(CheckOptions(options));
  PC_RETURN_IF_ERROR(RefuseToOverwrite(out, baseline, actual));
  std::array<absl::StatusOr<Image>, 2> images;
  ParallelFor(2, options.threads,
              [&](size_t i) { images[i] = ReadPngFile(i == 0 ? baseline : actual); });
  FileDiff diff;
  PC_ASSIGN_OR_RETURN(diff.baseline, images[0]);
  PC_ASSIGN_OR_RETURN(diff.actual, images[1]);
  PC_RETURN_IF_ERROR(RequireSomethingLeft(options.ignore, diff.baseline.size()));
  const MarkedComparison result = CompareAndMark(diff.baseline, diff.actual, options);
  diff.comparison = result.comparison;
  if (!out.empty() && (draw == DrawWhen::kAlways || !diff.comparison.passed)) {
    PC_RETURN_IF_ERROR(WriteFile(out, EncodePng(PaintDiff(diff.baseline, result, options))));
  }
  return diff;
}

absl::StatusOr<FolderDiff> DiffFolders(const Path& baseline, const Path& actual,
                                       const CompareOptions& options, const Path& out,
                                       const std::function<void(size_t, size_t)>& progress) {
  PC_RETURN_IF_ERROR(CheckOptions(options));
  PC_RETURN_IF_ERROR(RefuseToOverwrite(out, baseline, actual));
  PC_ASSIGN_OR_RETURN(const std::vector<std::string> before, ListImages(baseline));
  PC_ASSIGN_OR_RETURN(const std::vector<std::string> after, ListImages(actual));
  if (before.empty() && after.empty()) {
    return Error(ErrorCode::kFileError, Cat("Neither ", ForDisplay(baseline), " nor ",
                                            ForDisplay(actual), " holds a .png file."));
  }
  FolderDiff diff;
  std::vector<std::string> both;
  std::set_intersection(before.begin(), before.end(), after.begin(), after.end(),
                        std::back_inserter(both));
  std::set_difference(before.begin(), before.end(), after.begin(), after.end(),
                      std::back_inserter(diff.removed));
  std::set_difference(after.begin(), after.end(), before.begin(), before.end(),
                      std::back_inserter(diff.added));

  CompareOptions each = options;
  each.threads = std::max(
      ThreadCount(options.threads) / static_cast<int>(std::max<size_t>(both.size(), 1)), 1);
  diff.compared.resize(both.size());
  std::mutex mutex;
  size_t done = 0;
  ParallelFor(both.size(), options.threads, [&](size_t i) {
    const std::string& path = both[i];
    const absl::StatusOr<FileDiff> pair = DiffFiles(
        baseline / path, actual / path, each, out.empty() ? out : out / path, DrawWhen::kFailed);
    diff.compared[i] = {path, pair.ok() ? pair->comparison : Comparison()};
    diff.compared[i].comparison.error = Explain(pair.status());
    const std::lock_guard<std::mutex> lock(mutex);
    progress(++done, both.size());
  });
  return diff;
}

}  // namespace panecheck::internal
