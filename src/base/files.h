// Files and folders. Use these in place of the operations of std::filesystem, which on Windows fail
// on long paths, and under MinGW take a link for what it leads to.

#ifndef PANECHECK_SRC_BASE_FILES_H_
#define PANECHECK_SRC_BASE_FILES_H_

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "panecheck/path.h"
#include "src/base/buffer.h"
#include "src/base/error.h"

namespace panecheck::internal {

using Path = Utf8Path;

// A file of more than `limit` bytes is refused. A pipe is read to its end.
absl::StatusOr<Buffer> ReadBytes(const Path& path, size_t limit);
absl::StatusOr<std::string> ReadFile(const Path& path, size_t limit);

enum class Durability {
  kScratch,  // Whole for every reader, whenever this process dies.
  kStored,   // Also whole after a power cut, at the price of a disk flush.
};

// Writes beside `path` and renames, making folders as needed. A read-only file is refused, since a
// rename would replace it silently, and version control systems mark files that way.
absl::Status WriteFile(const Path& path, std::string_view content,
                       Durability durability = Durability::kScratch);

absl::Status MakeFolders(const Path& path);
// Makes one folder, and returns false if the name is taken.
absl::StatusOr<bool> ClaimFolder(const Path& path);

// These remove a link itself, and never what it leads to. The first two return whether they did.
bool RemoveFile(const Path& path);
bool RemoveEmptyFolder(const Path& path);
absl::Status RemoveTree(const Path& path);

enum class FileKind { kAbsent, kRegular, kFolder, kLink, kOther };
struct FileFacts {
  FileKind kind = FileKind::kAbsent;
  uint64_t size = 0;
  bool read_only = false;
  std::chrono::system_clock::time_point written = {};
};
enum class Links { kFollow, kKeep };
FileFacts FactsOf(const Path& path, Links links = Links::kFollow);

bool IsLink(const Path& path);
bool Exists(const Path& path);
bool IsFolder(const Path& path);

// Sorted; empty if `folder` cannot be read.
std::vector<Path> ListFolder(const Path& folder);

// All below `folder` that is no folder itself, in any order. Links are not followed.
absl::StatusOr<std::vector<Path>> ListTree(const Path& folder);

// Whether the word has a folder in it, and so is more than a name.
bool NamesAPath(std::string_view word);

// Whether any text begins as an absolute path of this system does.
bool LooksAbsolute(std::string_view text);

// Absolute, with symbolic links followed as far as the path exists.
Path Resolved(const Path& path);
bool IsInside(const Path& path, const Path& folder);

// Whether `path` is relative and has no `..`, so that it stays below whatever it is appended to.
bool StaysBelow(const Path& path);

// Relative to the user's working folder if it lies below it, else as it is.
std::string ForDisplay(const Path& path);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_FILES_H_
