// Files and folders. Use these functions instead of those of std::filesystem, which fail on long
// paths on Windows, and which confuse a link with its target under MinGW.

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
  kScratch,  // Readers never see a partial file, even if this process dies.
  kStored,   // The file also survives a power cut. This costs a disk flush.
};

// Writes a temporary file next to `path` and renames it, creating folders as needed. Refuses a
// read-only file: version control uses that flag, and a rename would silently replace the file.
absl::Status WriteFile(const Path& path, std::string_view content,
                       Durability durability = Durability::kScratch);

// Removes the temporary files that killed writers have left, so that the user does not commit them.
void RemoveOrphanedDrafts(const Path& folder);

absl::Status MakeFolders(const Path& path);
// Makes one folder, and returns false if the name is taken.
absl::StatusOr<bool> ClaimFolder(const Path& path);

// These remove a link itself, never its target. The first two return true on success.
bool RemoveFile(const Path& path);
bool RemoveEmptyFolder(const Path& path);
absl::Status RemoveTree(const Path& path);

enum class FileKind { kAbsent, kRegular, kFolder, kLink, kOther };
struct FileInfo {
  FileKind kind = FileKind::kAbsent;
  uint64_t size = 0;
  bool read_only = false;
  std::chrono::system_clock::time_point written = {};
};
enum class Links { kFollow, kKeep };
FileInfo FileInfoOf(const Path& path, Links links = Links::kFollow);

bool IsLink(const Path& path);
bool Exists(const Path& path);
bool IsFolder(const Path& path);

// Sorted; empty if `folder` cannot be read.
std::vector<Path> ListFolder(const Path& folder);

// Lists everything except folders under `folder`, recursively, unsorted. Does not follow links.
absl::StatusOr<std::vector<Path>> ListTree(const Path& folder);

// Whether `word` contains a path separator, and so is not a plain name.
bool NamesAPath(std::string_view word);

// Whether `text` starts like an absolute path on this system.
bool LooksAbsolute(std::string_view text);

// Absolute, with symbolic links followed as far as the path exists.
Path Resolved(const Path& path);
bool IsInside(const Path& path, const Path& folder);

// Whether `path` is relative and has no `..`, so that it stays below whatever it is appended to.
bool StaysBelow(const Path& path);

// Makes `path` relative to the user's working folder if it is inside it; else keeps it unchanged.
std::string ForDisplay(const Path& path);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_FILES_H_
