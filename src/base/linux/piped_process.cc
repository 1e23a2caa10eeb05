#include "src/base/piped_process.h"
#include "src/base/linux/descriptors.h"
#include "src/base/posix/spin_wait.h"

#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace panecheck::internal {

struct PipedProcess::Native {
  bool ReadSome(std::string& output) {
    std::array<char, 1 << 16> bytes;
    const ssize_t count = read(reader.get(), bytes.data(), bytes.size());
    if (count > 0) output.append(bytes.data(), static_cast<size_t>(count));
    if (count == 0 || (count < 0 && errno != EINTR)) reader.Reset();
    return count > 0;
  }

  UniqueFd writer;
  UniqueFd reader;
  bool exited = false;
  SpinWait wait;
};

PipedProcess::PipedProcess() : native_(std::make_unique<Native>()) {}
PipedProcess::~PipedProcess() = default;

// Standard input is a socket, as in Node.js, because send() can write to it without a SIGPIPE.
absl::StatusOr<std::unique_ptr<PipedProcess>> PipedProcess::Start(ProcessSpec spec) {
  PC_ASSIGN_OR_RETURN(auto input, MakeSocketPair());
  PC_ASSIGN_OR_RETURN(Pipe output, MakePipe());
  spec.input_fd = input.second.get();
  spec.output_fd = output.write.get();
  std::unique_ptr<PipedProcess> piped(new PipedProcess);
  PC_ASSIGN_OR_RETURN(piped->process_, Process::Start(spec));
  piped->native_->writer = std::move(input.first);
  piped->native_->reader = std::move(output.read);
  return piped;
}

bool PipedProcess::Write(std::string_view bytes, const Deadline& deadline) {
  while (!bytes.empty()) {
    const ssize_t sent =
        send(native_->writer.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<size_t>(sent));
      continue;
    }
    if ((errno != EAGAIN && errno != EINTR) || deadline.expired()) return false;
    const int reader = output_.size() < kMostReadWhileWriting ? native_->reader.get() : -1;
    std::array<pollfd, 2> fds = {{{native_->writer.get(), POLLOUT, 0}, {reader, POLLIN, 0}}};
    poll(fds.data(), fds.size(), static_cast<int>(deadline.remaining().count()));
    if (fds[1].revents != 0) native_->ReadSome(output_);
  }
  return true;
}

// A forked copy of this process may hold the socket too, so closing it would not be enough.
void PipedProcess::CloseInput() { shutdown(native_->writer.get(), SHUT_WR); }

bool PipedProcess::InputWasRead() const {
  int unread = 0;
  return ioctl(native_->writer.get(), SIOCOUTQ, &unread) != 0 || unread == 0;
}

bool PipedProcess::ended() const { return !native_->reader.valid(); }

bool PipedProcess::Read(const Deadline& deadline) {
  while (!ended()) {
    std::array<pollfd, 2> fds = {
        {{native_->reader.get(), POLLIN, 0}, {process_->event_fd(), POLLIN, 0}}};
    // A child of the program may keep the pipe open after the program has exited.
    const int timeout = native_->exited ? 0 : static_cast<int>(deadline.remaining().count());
    const int ready = native_->wait.Poll(fds.data(), fds.size(), timeout);
    if (fds[0].revents != 0) {
      if (native_->ReadSome(output_)) return true;
    } else if (native_->exited && ready >= 0) {
      native_->reader.Reset();
    } else if (ready == 0) {
      break;
    } else {
      native_->exited = process_->exit_status().has_value();
    }
  }
  return false;
}

}  // namespace panecheck::internal
