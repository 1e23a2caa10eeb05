#include "src/backends/probe/channel.h"

#include <array>

#include "src/base/environment.h"
#include "src/base/text.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::probe {
namespace {

constexpr DWORD kLargestTransfer = 1 << 16;

// Starts an overlapped operation, and cancels it at the deadline.
template <typename Start>
Transfer Complete(const UniqueFd& channel, const Deadline& deadline, DWORD& count,
                  const Start& start) {
  const UniqueFd event = win32::Own(CreateEventW(nullptr, TRUE, FALSE, nullptr));
  OVERLAPPED operation = {};
  operation.hEvent = win32::HandleOf(event);
  if (start(&operation) == FALSE && GetLastError() != ERROR_IO_PENDING) return Transfer::kClosed;
  if (WaitForSingleObject(operation.hEvent, win32::MillisLeft(deadline)) != WAIT_OBJECT_0)
    CancelIoEx(win32::HandleOf(channel), &operation);
  if (GetOverlappedResult(win32::HandleOf(channel), &operation, &count, TRUE) != FALSE)
    return Transfer::kDone;
  return GetLastError() == ERROR_OPERATION_ABORTED ? Transfer::kTimedOut : Transfer::kClosed;
}

}  // namespace

std::string NewChannelPrefix(const Path& /*folder*/) {
  return Cat(R"(\\.\pipe\panecheck-)", EncodeHex(RandomBytes(16)), "-");
}

UniqueFd OpenChannel(const std::string& address, int process_id) {
  UniqueFd pipe = win32::Own(CreateFileW(
      win32::Widen(address).c_str(), GENERIC_READ | GENERIC_WRITE, 0, nullptr, OPEN_EXISTING,
      FILE_FLAG_OVERLAPPED | SECURITY_SQOS_PRESENT | SECURITY_ANONYMOUS, nullptr));
  ULONG server = 0;
  if (!pipe.valid() || GetNamedPipeServerProcessId(win32::HandleOf(pipe), &server) == FALSE ||
      server != static_cast<ULONG>(process_id))
    return {};
  return pipe;
}

Transfer SendSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline) {
  DWORD count = 0;
  const auto size = static_cast<DWORD>(std::min<size_t>(bytes.size(), kLargestTransfer));
  const Transfer result = Complete(channel, deadline, count, [&](OVERLAPPED* operation) {
    return ::WriteFile(win32::HandleOf(channel), bytes.data(), size, nullptr, operation);
  });
  bytes.erase(0, count);
  return result;
}

Transfer ReceiveSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline) {
  std::array<char, kLargestTransfer> chunk;
  DWORD count = 0;
  const Transfer result = Complete(channel, deadline, count, [&](OVERLAPPED* operation) {
    return ::ReadFile(win32::HandleOf(channel), chunk.data(), kLargestTransfer, nullptr, operation);
  });
  bytes.append(chunk.data(), count);
  return result;
}

}  // namespace panecheck::internal::probe
