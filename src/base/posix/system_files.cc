#include "src/base/system_files.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>

namespace panecheck::internal {

UniqueFd OpenFile(const Path& path, OpenMode opening) {
  const int flags = opening == OpenMode::kRead  ? O_RDONLY
                    : opening == OpenMode::kNew ? O_WRONLY | O_CREAT | O_EXCL
                                                : O_WRONLY | O_CREAT | O_APPEND;
  return UniqueFd(open(path.c_str(), flags | O_CLOEXEC, 0666));
}

ptrdiff_t ReadSome(const UniqueFd& file, void* bytes, size_t size) {
  while (true) {
    const ssize_t count = read(file.get(), bytes, size);
    if (count >= 0 || errno != EINTR) return count;
  }
}

bool WriteAll(const UniqueFd& file, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t written = write(file.get(), bytes.data(), bytes.size());
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) bytes.remove_prefix(static_cast<size_t>(written));
  }
  return true;
}

bool CloseFile(UniqueFd file, Durability durability) {
  return (durability == Durability::kScratch || fsync(file.get()) == 0) &&
         close(file.Release()) == 0;
}

bool CreateCompleteFile([[maybe_unused]] const Path& path,
                        [[maybe_unused]] std::string_view bytes) {
#ifdef O_TMPFILE
  const Path folder = path.has_parent_path() ? path.parent_path() : Path(".");
  const UniqueFd file(open(folder.c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, 0666));
  const std::string link = "/proc/self/fd/" + std::to_string(file.get());
  return file.valid() && WriteAll(file, bytes) && fsync(file.get()) == 0 &&
         linkat(AT_FDCWD, link.c_str(), AT_FDCWD, path.c_str(), AT_SYMLINK_FOLLOW) == 0;
#else
  return false;
#endif
}

bool RenameFile(const Path& from, const Path& to) { return rename(from.c_str(), to.c_str()) == 0; }
bool MakeNewFolder(const Path& path) { return mkdir(path.c_str(), 0777) == 0; }
bool RemoveFile(const Path& path) { return unlink(path.c_str()) == 0; }
bool RemoveEmptyFolder(const Path& path) { return rmdir(path.c_str()) == 0; }

std::optional<std::vector<Path>> EntriesOf(const Path& folder) {
  DIR* listing = opendir(folder.c_str());
  if (listing == nullptr) return std::nullopt;
  std::vector<Path> entries;
  while (const dirent* entry = readdir(listing)) {
    const std::string_view name = entry->d_name;
    if (name != "." && name != "..") entries.push_back(folder / name);
  }
  closedir(listing);
  return entries;
}

FileInfo FileInfoOf(const Path& path, Links links) {
  struct stat info = {};
  if ((links == Links::kFollow ? stat : lstat)(path.c_str(), &info) != 0) return {};
  FileInfo facts;
  facts.kind = S_ISREG(info.st_mode)   ? FileKind::kRegular
               : S_ISDIR(info.st_mode) ? FileKind::kFolder
               : S_ISLNK(info.st_mode) ? FileKind::kLink
                                       : FileKind::kOther;
  facts.size = static_cast<uint64_t>(info.st_size);
  facts.read_only = (info.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0;
#ifdef __APPLE__
  const timespec& written = info.st_mtimespec;
#else
  const timespec& written = info.st_mtim;
#endif
  facts.written += std::chrono::duration_cast<std::chrono::system_clock::duration>(
      std::chrono::seconds(written.tv_sec) + std::chrono::nanoseconds(written.tv_nsec));
  return facts;
}

Path Resolved(const Path& path) {
  std::error_code error;
  const Path absolute = std::filesystem::absolute(path, error);
  Path resolved = std::filesystem::weakly_canonical(absolute, error);
  if (error) resolved = absolute.lexically_normal();
  return resolved.has_filename() ? resolved : resolved.parent_path();
}

}  // namespace panecheck::internal
