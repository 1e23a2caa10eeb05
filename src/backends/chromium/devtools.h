// A running Chromium, and the messages on its DevTools pipe.

#ifndef PANECHECK_SRC_BACKENDS_CHROMIUM_DEVTOOLS_H_
#define PANECHECK_SRC_BACKENDS_CHROMIUM_DEVTOOLS_H_

#include <condition_variable>
#include <deque>
#include <map>
#include <memory>
#include <mutex>
#include <nlohmann/json.hpp>

#include "src/base/json.h"
#include "src/base/process.h"
#include "src/base/scratch_folder.h"

namespace panecheck::internal {

// May be used from several threads. Each tab has a mailbox, which one thread at a time reads.
class DevTools {
 public:
  static constexpr size_t kLargestMessage = size_t{512} << 20;

  DevTools(std::unique_ptr<ScratchFolder> folder, std::unique_ptr<Process> process,
           UniqueFd socket);

  const Path& folder() const { return folder_->path(); }

  int NewMailbox();
  // Routes all later events of `session` to `mailbox`.
  void Subscribe(int mailbox, const std::string& session);
  void DropMailbox(int mailbox);

  // Returns the id that the reply will have. An empty session stands for the browser itself.
  int64_t Send(int mailbox, const std::string& session, std::string_view method, Json params);

  // Returns the next reply or event, null at the deadline, or an error if the browser has exited.
  absl::StatusOr<Json> Receive(int mailbox, const Deadline& deadline);

  bool alive();
  // Stops the browser. Later calls from its tabs fail with `reason`.
  void End(absl::Status reason);

 private:
  // Both run without the lock, on the one thread that reads.
  bool ReadSome(const Deadline& deadline);
  std::vector<Json> TakeMessages();

  void Deliver(Json message);

  std::unique_ptr<ScratchFolder> folder_;
  std::unique_ptr<Process> process_;
  UniqueFd socket_;
  std::string unread_;
  size_t searched_ = 0;  // This many bytes of `unread_` contain no message terminator.

  std::mutex sending_;
  std::mutex mutex_;
  std::condition_variable delivered_;
  bool reading_ = false;
  absl::Status ended_;
  int last_mailbox_ = 0;
  int64_t last_id_ = 0;
  std::map<int, std::deque<Json>> mailboxes_;
  std::map<int64_t, int> mailbox_of_reply_;
  std::map<std::string, int> mailbox_of_session_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BACKENDS_CHROMIUM_DEVTOOLS_H_
