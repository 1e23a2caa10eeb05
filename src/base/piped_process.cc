#include "src/base/piped_process.h"

#include <linux/sockios.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/socket.h>
#include <unistd.h>

#include <array>
#include <cerrno>

namespace panecheck::internal {
namespace {

// Beyond this, a program that prints without reading is left to block.
constexpr size_t kMostReadWhileWriting = size_t{256} << 20;

}  // namespace

// The input is a socket, as Node.js gives its children: it can be written without a SIGPIPE.
absl::StatusOr<std::unique_ptr<PipedProcess>> PipedProcess::Start(ProcessSpec spec) {
  PC_ASSIGN_OR_RETURN(auto input, MakeSocketPair());
  PC_ASSIGN_OR_RETURN(Pipe output, MakePipe());
  spec.input_fd = input.second.get();
  spec.output_fd = output.write.get();
  std::unique_ptr<PipedProcess> piped(new PipedProcess);
  PC_ASSIGN_OR_RETURN(piped->process_, Process::Start(spec));
  piped->writer_ = std::move(input.first);
  piped->reader_ = std::move(output.read);
  return piped;
}

bool PipedProcess::Write(std::string_view bytes, const Deadline& deadline) {
  while (!bytes.empty()) {
    const ssize_t sent =
        send(writer_.get(), bytes.data(), bytes.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
    if (sent >= 0) {
      bytes.remove_prefix(static_cast<size_t>(sent));
      continue;
    }
    if ((errno != EAGAIN && errno != EINTR) || deadline.expired()) return false;
    const int reader = output_.size() < kMostReadWhileWriting ? reader_.get() : -1;
    std::array<pollfd, 2> fds = {{{writer_.get(), POLLOUT, 0}, {reader, POLLIN, 0}}};
    poll(fds.data(), fds.size(), static_cast<int>(deadline.remaining().count()));
    if (fds[1].revents != 0) ReadSome();
  }
  return true;
}

// A forked copy of this process may hold the socket too, so closing it would not be enough.
void PipedProcess::CloseInput() { shutdown(writer_.get(), SHUT_WR); }

bool PipedProcess::InputWasRead() const {
  int unread = 0;
  return ioctl(writer_.get(), SIOCOUTQ, &unread) != 0 || unread == 0;
}

bool PipedProcess::ReadSome() {
  std::array<char, 1 << 16> bytes;
  const ssize_t count = read(reader_.get(), bytes.data(), bytes.size());
  if (count > 0) output_.append(bytes.data(), static_cast<size_t>(count));
  if (count == 0 || (count < 0 && errno != EINTR)) reader_.Reset();
  return count > 0;
}

bool PipedProcess::Read(const Deadline& deadline) {
  while (!ended()) {
    std::array<pollfd, 2> fds = {{{reader_.get(), POLLIN, 0}, {process_->event_fd(), POLLIN, 0}}};
    // What the program started may keep the pipe open after the program itself has ended.
    const int timeout = exited_ ? 0 : static_cast<int>(deadline.remaining().count());
    const int ready = wait_.Poll(fds.data(), fds.size(), timeout);
    if (fds[0].revents != 0) {
      if (ReadSome()) return true;
    } else if (exited_ && ready >= 0) {
      reader_.Reset();
    } else if (ready == 0) {
      break;
    } else {
      exited_ = process_->exit_status().has_value();
    }
  }
  return false;
}

absl::StatusOr<FinishedProgram> RunToEnd(const ProcessSpec& spec, std::string_view input,
                                         size_t limit, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const auto piped, PipedProcess::Start(spec));
  Process& process = piped->process();
  piped->Write(input, deadline);
  piped->CloseInput();
  while (piped->output().size() <= limit && !deadline.expired() && piped->Read(deadline)) {
  }
  if (piped->output().size() > limit) {
    return Error(ErrorCode::kLimitReached,
                 Cat(process.name(), " printed more than ", limit >> 20, " MiB."));
  }
  const std::optional<ExitStatus> status = process.WaitForExit(deadline);
  if (!status) {
    return Error(ErrorCode::kTimeout, Cat(process.name(), " did not finish (", deadline.Waited(),
                                          ").", process.LastOutput()));
  }
  return FinishedProgram{*status, std::move(piped->output()), process.Output(), process.Obituary()};
}

}  // namespace panecheck::internal
