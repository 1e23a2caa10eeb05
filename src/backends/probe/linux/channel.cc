#include "src/backends/probe/channel.h"

#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>

#include <array>
#include <cerrno>

namespace panecheck::internal::probe {
namespace {

// Repeats a non-blocking call until it has moved some bytes.
template <typename Call>
Transfer WhenReady(const UniqueFd& channel, short event, const Deadline& deadline, ssize_t& count,
                   const Call& call) {
  while ((count = call()) < 0 && (errno == EAGAIN || errno == EINTR)) {
    if (deadline.expired()) return Transfer::kTimedOut;
    pollfd watched = {channel.get(), event, 0};
    poll(&watched, 1, static_cast<int>(deadline.remaining().count()));
  }
  return count > 0 ? Transfer::kDone : Transfer::kClosed;
}

}  // namespace

std::string NewChannelPrefix(const Path& folder) { return (folder / "").string(); }

UniqueFd OpenChannel(const std::string& address, int /*process_id*/) {
  sockaddr_un target = {};
  target.sun_family = AF_UNIX;
  address.copy(target.sun_path, sizeof target.sun_path - 1);
  UniqueFd channel(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
  if (connect(channel.get(), reinterpret_cast<sockaddr*>(&target), sizeof target) != 0) return {};
  return channel;
}

Transfer SendSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline) {
  ssize_t count = 0;
  const Transfer result = WhenReady(channel, POLLOUT, deadline, count, [&] {
    return send(channel.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
  });
  if (count > 0) bytes.erase(0, static_cast<size_t>(count));
  return result;
}

Transfer ReceiveSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline) {
  std::array<char, 1 << 16> chunk;
  ssize_t count = 0;
  const Transfer result = WhenReady(channel, POLLIN, deadline, count, [&] {
    return recv(channel.get(), chunk.data(), chunk.size(), 0);
  });
  if (count > 0) bytes.append(chunk.data(), static_cast<size_t>(count));
  return result;
}

}  // namespace panecheck::internal::probe
