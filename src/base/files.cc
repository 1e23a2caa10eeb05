#include "src/base/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstring>

#include "src/base/environment.h"
#include "src/base/text.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal {
namespace fs = std::filesystem;
namespace {

bool WriteAll(int fd, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = write(fd, content.data(), content.size());
    if (written < 0 && errno != EINTR) return false;
    content.remove_prefix(static_cast<size_t>(std::max<ssize_t>(written, 0)));
  }
  return true;
}

absl::Status TooLarge(const Path& path, size_t limit) {
  return Error(ErrorCode::kFileError,
               Cat(ForDisplay(path), " is larger than the limit of ", limit >> 20, " MiB."));
}

}  // namespace

absl::StatusOr<Buffer> ReadBytes(const Path& path, size_t limit) {
  const auto unreadable = [&] {
    const int cause = errno;
    const std::string what = "Cannot read " + ForDisplay(path);
    errno = cause;
    return ErrnoError(ErrorCode::kFileError, what);
  };
  const UniqueFd file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  struct stat info = {};
  if (!file.valid() || fstat(file.get(), &info) != 0) return unreadable();
  const auto expected = static_cast<size_t>(info.st_size);
  if (expected > limit) return TooLarge(path, limit);
  // The spare byte shows the end of the file without growing the buffer.
  Buffer bytes(std::max<size_t>(expected + 1, 4096));
  size_t filled = 0;
  while (true) {
    const ssize_t count = read(file.get(), bytes.data() + filled, bytes.size() - filled);
    if (count == 0) break;
    if (count < 0 && errno != EINTR) return unreadable();
    filled += static_cast<size_t>(std::max<ssize_t>(count, 0));
    if (filled > limit) return TooLarge(path, limit);
    if (filled == bytes.size()) {
      Buffer larger(filled * 2);
      std::memcpy(larger.data(), bytes.data(), filled);
      bytes = std::move(larger);
    }
  }
  bytes.Truncate(filled);
  return bytes;
}

absl::StatusOr<std::string> ReadFile(const Path& path, size_t limit) {
  PC_ASSIGN_OR_RETURN(const Buffer bytes, ReadBytes(path, limit));
  return std::string(bytes.view());
}

absl::Status WriteFile(const Path& path, std::string_view content, Durability durability) {
  const std::string what = "Cannot write " + ForDisplay(path);
  struct stat info = {};
  if (stat(path.c_str(), &info) == 0) {
    if (!S_ISREG(info.st_mode)) {
      return Error(ErrorCode::kFileError, what + ": it is not a regular file.");
    }
    if ((info.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) {
      return Error(ErrorCode::kFileError, what + ": the file is read-only.",
                   "Check it out for editing, or run: chmod u+w " + ShellWord(ForDisplay(path)));
    }
  }
  if (path.has_parent_path()) PC_RETURN_IF_ERROR(MakeFolders(path.parent_path()));

  static std::atomic<unsigned> serial{0};
  Path draft;
  UniqueFd file;
  do {
    draft = path.parent_path() / Cat(".panecheck-", getpid(), "-", serial++, ".tmp");
    file.Reset(open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  } while (!file.valid() && errno == EEXIST);
  if (!file.valid()) return ErrnoError(ErrorCode::kFileError, what);
  if (!WriteAll(file.get(), content) ||
      (durability == Durability::kStored && fdatasync(file.get()) != 0) ||
      close(file.Release()) != 0 || rename(draft.c_str(), path.c_str()) != 0) {
    absl::Status failure = ErrnoError(ErrorCode::kFileError, what);
    unlink(draft.c_str());
    return failure;
  }
  return absl::OkStatus();
}

absl::Status MakeFolders(const Path& path) {
  std::error_code error;
  fs::create_directories(path, error);
  if (!error) return absl::OkStatus();
  return Error(ErrorCode::kFileError,
               Cat("Cannot make the folder ", ForDisplay(path), ": ", error.message(), "."));
}

bool Exists(const Path& path) {
  std::error_code error;
  return fs::exists(path, error);
}

bool IsFolder(const Path& path) {
  std::error_code error;
  return fs::is_directory(path, error);
}

std::vector<Path> ListFolder(const Path& folder) {
  std::vector<Path> entries;
  std::error_code error;
  for (fs::directory_iterator it(folder, error), end; !error && it != end; it.increment(error)) {
    entries.push_back(it->path());
  }
  std::sort(entries.begin(), entries.end(),
            [](const Path& a, const Path& b) { return a.native() < b.native(); });
  return entries;
}

Path Resolved(const Path& path) {
  std::error_code error;
  const Path absolute = fs::absolute(path, error);
  Path resolved = fs::weakly_canonical(absolute, error);
  if (error) resolved = absolute.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

bool IsInside(const Path& path, const Path& folder) {
  return StaysBelow(Resolved(path).lexically_relative(Resolved(folder)));
}

bool StaysBelow(const Path& path) {
  return !path.empty() && !path.has_root_path() &&
         std::none_of(path.begin(), path.end(), [](const Path& part) { return part == ".."; });
}

std::string ForDisplay(const Path& path) {
  std::error_code error;
  const Path here = fs::current_path(error);
  if (error || !path.is_absolute() || here == here.root_path()) return path.string();
  // Under ctest the working folder is not the one that the user's shell is in.
  if (!fs::equivalent(here, GetVariable("PWD"), error)) return path.string();
  const Path relative = path.lexically_relative(here);
  return StaysBelow(relative) ? relative.string() : path.string();
}

}  // namespace panecheck::internal
