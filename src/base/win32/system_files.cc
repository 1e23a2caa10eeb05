#include "src/base/system_files.h"

#include <algorithm>

#include "src/base/file_lock.h"
#include "src/base/win32/api.h"

namespace panecheck::internal {
namespace {

using win32::HandleOf;
using win32::LongPath;

constexpr size_t kLargestPiece = size_t{1} << 30;

// Others may read, write, rename and delete the file meanwhile, as on Linux.
UniqueFd Open(const Path& path, DWORD access, DWORD disposition, DWORD flags = 0) {
  return win32::Own(CreateFileW(LongPath(path).c_str(), access,
                                FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                                disposition, flags, nullptr));
}

// Retries `call`, because a reader such as a virus scanner can briefly block replacing a file.
template <typename Call>
bool RetryWhileInUse(Call call) {
  for (const Deadline deadline(Millis(2000));; Sleep(5)) {
    if (call()) return true;
    const DWORD cause = GetLastError();
    if ((cause != ERROR_ACCESS_DENIED && cause != ERROR_SHARING_VIOLATION) || deadline.expired())
      return false;
  }
}

// Locks a byte far beyond the end of the file, because other processes cannot read locked bytes.
bool Lock(const UniqueFd& file, DWORD flags) {
  OVERLAPPED place = {};
  place.OffsetHigh = 0x7FFF0000;
  return LockFileEx(HandleOf(file), flags, 0, 1, 0, &place) != 0;
}

// Whether a reparse point is a link. Cloud storage placeholders are reparse points, but not links.
bool IsNameSurrogate(const std::wstring& path) {
  WIN32_FIND_DATAW entry = {};
  const HANDLE listing = FindFirstFileW(path.c_str(), &entry);
  if (listing == INVALID_HANDLE_VALUE) return true;
  FindClose(listing);
  return IsReparseTagNameSurrogate(entry.dwReserved0) != 0;
}

std::optional<std::wstring> FinalName(const Path& path) {
  const UniqueFd file = Open(path, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  if (!file.valid()) return std::nullopt;
  std::wstring name(GetFinalPathNameByHandleW(HandleOf(file), nullptr, 0, 0) + 1, L'\0');
  name.resize(
      GetFinalPathNameByHandleW(HandleOf(file), name.data(), static_cast<DWORD>(name.size()), 0));
  return name.empty() ? std::nullopt : std::optional(name);
}

Path WithoutPrefix(const std::wstring& path) {
  if (path.compare(0, 8, LR"(\\?\UNC\)") == 0) return L"\\" + path.substr(7);
  return path.compare(0, 4, LR"(\\?\)") == 0 ? path.substr(4) : path;
}

}  // namespace

UniqueFd OpenFile(const Path& path, OpenMode opening) {
  if (opening == OpenMode::kRead) return Open(path, GENERIC_READ, OPEN_EXISTING);
  return opening == OpenMode::kNew ? Open(path, GENERIC_WRITE, CREATE_NEW)
                                   : Open(path, FILE_APPEND_DATA | SYNCHRONIZE, OPEN_ALWAYS);
}

bool CreateCompleteFile(const Path& /*path*/, std::string_view /*bytes*/) { return false; }

ptrdiff_t ReadSome(const UniqueFd& file, void* bytes, size_t size) {
  DWORD count = 0;
  if (::ReadFile(HandleOf(file), bytes, static_cast<DWORD>(std::min(size, kLargestPiece)), &count,
                 nullptr) != 0) {
    return count;
  }
  return GetLastError() == ERROR_BROKEN_PIPE ? 0 : -1;
}

bool WriteAll(const UniqueFd& file, std::string_view bytes) {
  for (DWORD count = 0; !bytes.empty(); bytes.remove_prefix(count)) {
    if (::WriteFile(HandleOf(file), bytes.data(),
                    static_cast<DWORD>(std::min(bytes.size(), kLargestPiece)), &count,
                    nullptr) == 0) {
      return false;
    }
  }
  return true;
}

bool CloseFile(UniqueFd file, Durability durability) {
  return (durability == Durability::kScratch || FlushFileBuffers(HandleOf(file)) != 0) &&
         CloseHandle(HandleOf(file.Release())) != 0;
}

bool RenameFile(const Path& from, const Path& to) {
  const std::wstring source = LongPath(from);
  const std::wstring target = LongPath(to);
  return RetryWhileInUse(
      [&] { return MoveFileExW(source.c_str(), target.c_str(), MOVEFILE_REPLACE_EXISTING) != 0; });
}

bool MakeNewFolder(const Path& path) {
  return CreateDirectoryW(LongPath(path).c_str(), nullptr) != 0;
}

// Windows treats a link to a folder as a folder, and refuses to delete a read-only file.
bool RemoveFile(const Path& path) {
  const std::wstring name = LongPath(path);
  const DWORD attributes = GetFileAttributesW(name.c_str());
  if (attributes == INVALID_FILE_ATTRIBUTES) return false;
  if ((attributes & FILE_ATTRIBUTE_DIRECTORY) != 0 && IsLink(path)) return RemoveEmptyFolder(path);
  if ((attributes & FILE_ATTRIBUTE_READONLY) != 0)
    SetFileAttributesW(name.c_str(), attributes & ~DWORD{FILE_ATTRIBUTE_READONLY});
  return DeleteFileW(name.c_str()) != 0;
}

// Explorer marks folders that have a custom icon as read-only, which blocks their removal.
bool RemoveEmptyFolder(const Path& path) {
  const std::wstring name = LongPath(path);
  if (RemoveDirectoryW(name.c_str()) != 0) return true;
  return GetLastError() == ERROR_ACCESS_DENIED &&
         SetFileAttributesW(name.c_str(), FILE_ATTRIBUTE_NORMAL) != 0 &&
         RemoveDirectoryW(name.c_str()) != 0;
}

std::optional<std::vector<Path>> EntriesOf(const Path& folder) {
  if (folder.empty()) return std::nullopt;
  WIN32_FIND_DATAW entry = {};
  const HANDLE listing = FindFirstFileW(LongPath(folder / "*").c_str(), &entry);
  if (listing == INVALID_HANDLE_VALUE) return std::nullopt;
  std::vector<Path> entries;
  do {
    const std::wstring_view name = entry.cFileName;
    if (name != L"." && name != L"..") entries.push_back(folder / name);
  } while (FindNextFileW(listing, &entry) != 0);
  FindClose(listing);
  return entries;
}

FileInfo FileInfoOf(const Path& path, Links links) {
  // File times count tenths of microseconds from 1601.
  using Ticks = std::chrono::duration<int64_t, std::ratio<1, 10'000'000>>;
  constexpr Ticks kUnixEpoch{116'444'736'000'000'000};
  const std::wstring name = LongPath(path);
  WIN32_FILE_ATTRIBUTE_DATA info = {};
  if (GetFileAttributesExW(name.c_str(), GetFileExInfoStandard, &info) == 0) return {};
  FileInfo facts;
  const bool folder = (info.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) != 0;
  facts.kind = folder ? FileKind::kFolder : FileKind::kRegular;
  if ((info.dwFileAttributes & FILE_ATTRIBUTE_REPARSE_POINT) != 0 && IsNameSurrogate(name)) {
    if (links == Links::kKeep) return {FileKind::kLink};
    const std::optional<std::wstring> target = FinalName(path);
    if (!target) return {};
    GetFileAttributesExW(target->c_str(), GetFileExInfoStandard, &info);
  }
  facts.size = uint64_t{info.nFileSizeHigh} << 32 | info.nFileSizeLow;
  facts.read_only = !folder && (info.dwFileAttributes & FILE_ATTRIBUTE_READONLY) != 0;
  const FILETIME& time = info.ftLastWriteTime;
  facts.written += std::chrono::duration_cast<std::chrono::system_clock::duration>(
      Ticks(int64_t{time.dwHighDateTime} << 32 | time.dwLowDateTime) - kUnixEpoch);
  return facts;
}

Path Resolved(const Path& path) {
  if (path.empty()) return path;
  Path full = WithoutPrefix(LongPath(path));
  if (!full.has_filename()) full = full.parent_path();
  if (const std::optional<std::wstring> name = FinalName(full)) return WithoutPrefix(*name);
  return full.has_filename() ? Resolved(full.parent_path()) / full.filename() : full;
}

absl::StatusOr<UniqueFd> LockFile(const Path& file) {
  PC_RETURN_IF_ERROR(MakeFolders(file.parent_path()));
  const std::string what = "Cannot lock " + ForDisplay(file);
  // A folder cannot be locked itself.
  UniqueFd lock =
      Open(IsFolder(file) ? file / ".lock" : file, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (!lock.valid() || !Lock(lock, LOCKFILE_EXCLUSIVE_LOCK))
    return SystemError(ErrorCode::kFileError, what);
  return lock;
}

bool IsLocked(const Path& file) {
  const UniqueFd probe = OpenFile(file, OpenMode::kRead);
  return probe.valid() && !Lock(probe, LOCKFILE_FAIL_IMMEDIATELY);
}

}  // namespace panecheck::internal
