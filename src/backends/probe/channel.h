// The bytes to and from a program: a Unix socket in the desktop's private folder, or a named pipe.
#ifndef PANECHECK_SRC_BACKENDS_PROBE_CHANNEL_H_
#define PANECHECK_SRC_BACKENDS_PROBE_CHANNEL_H_

#include <string>

#include "src/base/files.h"
#include "src/base/unique_fd.h"

namespace panecheck::internal::probe {

// The start of each program's address. `folder` is private to the desktop.
std::string NewChannelPrefix(const Path& folder);

// The result is invalid if the process does not listen there.
UniqueFd OpenChannel(const std::string& address, int process_id);

enum class Transfer { kDone, kTimedOut, kClosed };

// Removes from `bytes` what was sent.
Transfer SendSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline);
// Appends to `bytes`.
Transfer ReceiveSome(const UniqueFd& channel, std::string& bytes, const Deadline& deadline);

}  // namespace panecheck::internal::probe

#endif  // PANECHECK_SRC_BACKENDS_PROBE_CHANNEL_H_
