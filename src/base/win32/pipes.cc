#include "src/base/win32/pipes.h"

#include "src/base/environment.h"

namespace panecheck::internal::win32 {
namespace {

constexpr DWORD kPiece = 1 << 16;

}  // namespace

// The pipe to the program has no buffer, so a completed write means that the data was read.
absl::StatusOr<std::unique_ptr<PipeEnd>> PipeEnd::Create(Direction direction, UniqueFd& theirs) {
  const bool reads = direction == kFromProgram;
  const std::wstring name = Widen(R"(\\.\pipe\panecheck-)" + EncodeHex(RandomBytes(16)));
  std::unique_ptr<PipeEnd> end(new PipeEnd);
  end->event_ = Own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  end->operation_.hEvent = HandleOf(end->event_);
  const DWORD mode = reads ? PIPE_ACCESS_INBOUND : PIPE_ACCESS_OUTBOUND;
  end->pipe_ = Own(CreateNamedPipeW(
      name.c_str(), mode | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
      PIPE_TYPE_BYTE | PIPE_REJECT_REMOTE_CLIENTS, 1, 0, reads ? kPiece : 0, 0, nullptr));
  if (!end->closed()) {
    SECURITY_ATTRIBUTES inherited = {sizeof inherited, nullptr, TRUE};
    const DWORD access =
        reads ? GENERIC_WRITE | FILE_READ_ATTRIBUTES : GENERIC_READ | FILE_WRITE_ATTRIBUTES;
    theirs = Own(CreateFileW(name.c_str(), access, 0, &inherited, OPEN_EXISTING, 0, nullptr));
  }
  if (end->closed() || !theirs.valid())
    return SystemError(ErrorCode::kInternal, "Cannot make a pipe");
  return end;
}

bool PipeEnd::Finished(DWORD& count) {
  count = 0;
  if (GetOverlappedResult(HandleOf(pipe_), &operation_, &count, FALSE) == 0) {
    const DWORD cause = GetLastError();
    if (cause == ERROR_IO_INCOMPLETE) return false;
    // Windows cancels an operation when the thread that started it exits. The pipe stays usable.
    if (cause != ERROR_OPERATION_ABORTED) pipe_.Reset();
  }
  under_way_ = false;
  return true;
}

bool PipeEnd::Take(std::string& output) {
  while (!closed()) {
    if (!under_way_) {
      bytes_.resize(kPiece);
      under_way_ = ::ReadFile(HandleOf(pipe_), bytes_.data(), kPiece, nullptr, &operation_) != 0 ||
                   GetLastError() == ERROR_IO_PENDING;
      if (!under_way_) pipe_.Reset();
    }
    DWORD count = 0;
    if (closed() || !Finished(count)) break;
    output.append(bytes_.data(), count);
    if (count > 0) return true;
  }
  return false;
}

bool PipeEnd::Give(std::string_view bytes) {
  if (closed() || bytes.empty()) return !closed();
  bytes_ = bytes;
  under_way_ = ::WriteFile(HandleOf(pipe_), bytes_.data(), static_cast<DWORD>(bytes_.size()),
                           nullptr, &operation_) != 0 ||
               GetLastError() == ERROR_IO_PENDING;
  if (!under_way_) pipe_.Reset();
  return under_way_;
}

bool PipeEnd::writing() {
  DWORD count = 0;
  return under_way_ && !Finished(count);
}

void PipeEnd::Close() {
  if (std::exchange(under_way_, false)) {
    DWORD count = 0;
    CancelIoEx(HandleOf(pipe_), &operation_);
    GetOverlappedResult(HandleOf(pipe_), &operation_, &count, TRUE);
  }
  pipe_.Reset();
}

}  // namespace panecheck::internal::win32
