// Compares PNG files, and folders of them.
#ifndef PANECHECK_SRC_IMAGE_FILE_DIFF_H_
#define PANECHECK_SRC_IMAGE_FILE_DIFF_H_

#include <functional>
#include <string>
#include <vector>

#include "panecheck/comparison.h"
#include "src/base/error.h"
#include "src/base/files.h"

namespace panecheck::internal {

struct FileDiff {
  Image baseline;
  Image actual;
  Comparison comparison;
};

enum class DrawWhen { kAlways, kFailed };

// Writes the diff image to `out`, unless that is empty.
absl::StatusOr<FileDiff> DiffFiles(const Path& baseline, const Path& actual,
                                   const CompareOptions& options, const Path& out,
                                   DrawWhen draw = DrawWhen::kAlways);

struct FolderDiff {
  struct Entry {
    std::string path;       // Relative to both folders.
    Comparison comparison;  // Its `error` is set if a file cannot be read.
  };

  std::vector<Entry> compared;
  std::vector<std::string> added;    // Only in the actual folder.
  std::vector<std::string> removed;  // Only in the baseline folder.
};

// Pairs the .png files of both trees by their paths. Failed pairs get a diff image below `out`.
// `progress` receives the number of finished pairs and the total, from one thread at a time.
absl::StatusOr<FolderDiff> DiffFolders(const Path& baseline, const Path& actual,
                                       const CompareOptions& options, const Path& out,
                                       const std::function<void(size_t, size_t)>& progress);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_FILE_DIFF_H_
