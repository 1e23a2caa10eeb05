// One tab: its calls to the browser, and what can go wrong with any of them.

#ifndef PANECHECK_WEB_TAB_H_
#define PANECHECK_WEB_TAB_H_

#include <memory>
#include <set>

#include "src/backends/chromium/chromium.h"
#include "src/backends/chromium/page_log.h"
#include "src/backends/chromium/urls.h"
#include "src/driver/typed_secrets.h"

namespace panecheck::internal {

absl::Status CheckPageOptions(const PageOptions& options);

// It opens on first use. Use it from one thread at a time.
class Tab {
 public:
  enum class Storage {
    kShared,   // Cookies and the like are the browser's.
    kPrivate,  // They are the tab's own, and last as long as this object.
  };

  Tab(std::shared_ptr<Chromium> chromium, const PageOptions& options, Storage storage)
      : chromium_(std::move(chromium)), options_(options), storage_(storage) {}
  Tab(const Tab&) = delete;
  Tab& operator=(const Tab&) = delete;
  ~Tab() { Close(); }

  // Opens the tab, or a new one in place of one that has crashed or hung.
  absl::Status Prepare();
  // For good.
  void Close();
  // Goes up when what it had stored has gone with a browser that ended. 0 before it first opens.
  int64_t storage_serial() const { return storage_serial_; }

  const PageOptions& options() const { return options_; }
  // The page is told of a new viewport, scale or theme before any later call.
  absl::Status SetOptions(const PageOptions& options);

  // Any of these fails once the tab has crashed or was closed, or if a dialog was not wanted. The
  // deadline bounds only how long a silent page is waited for. If the document goes away meanwhile,
  // the error is one that may pass.
  absl::StatusOr<Json> Call(std::string_view method, Json params, const Deadline& deadline);
  int64_t Post(std::string_view method, Json params);
  absl::StatusOr<Json> Await(int64_t id, const Deadline& deadline);
  // Posts, and never looks at the reply.
  void Tell(std::string_view method, Json params);
  // Takes in events until `done` holds, and returns whether it does.
  absl::StatusOr<bool> AwaitEvents(const std::function<bool()>& done, const Deadline& deadline);

  // Takes in events until the deadline. An error is kept for the next call.
  void ProcessEvents(const Deadline& deadline = Deadline(Millis(0)));

  void WaitForChange(const Deadline& deadline) { ProcessEvents(deadline.AtMost(Millis(16))); }

  // The value of an expression in the page's own world. A promise is waited for.
  absl::StatusOr<Json> Evaluate(std::string_view expression, const Deadline& deadline);
  // Calls a function of scripts/steady.js, in the main frame unless a context is given.
  absl::StatusOr<Json> AskSteady(std::string_view call, const Deadline& deadline,
                                 int64_t context = 0);
  // Calls one of scripts/elements.js.
  absl::StatusOr<Json> AskElements(std::string_view function, const Json& arguments,
                                   const Deadline& deadline);

  // Whether a call is likely to get a prompt reply.
  bool IsAnswering();
  Clock::time_point last_use() const { return last_use_; }

  Chromium& chromium() const { return *chromium_; }
  PageLog& log() { return log_; }
  // The messages of the script dialogs so far.
  const std::vector<std::string>& dialogs() const { return dialogs_; }
  TypedSecrets& secrets() { return secrets_; }

  // `page http://localhost/`
  std::string Describe() const;

 private:
  absl::Status Open();
  void CloseTarget();
  absl::StatusOr<Json> CallBrowser(std::string_view method, Json params);
  void Emulate(const PageOptions* before);
  void Take(Json message);
  void AnswerDialog(const Json& params);
  absl::Status ExplainSilence(const Deadline& deadline);
  absl::StatusOr<Json> Run(Json params, const Deadline& deadline);

  std::shared_ptr<Chromium> chromium_;
  PageOptions options_;
  Storage storage_;

  std::shared_ptr<DevTools> browser_;
  int mailbox_ = 0;
  std::string context_;
  int64_t storage_serial_ = 0;
  std::string target_;
  std::string session_;
  std::map<int64_t, Json> replies_;  // Null until one comes.

  PageLog log_;
  std::vector<std::string> dialogs_;
  TypedSecrets secrets_{AddUrlSecret};
  absl::Status broken_ = Invalid("No page has been opened.");
  absl::Status unwanted_dialog_;
  bool has_hung_ = false;
  bool process_gone_ = false;
  bool closed_ = false;
  Clock::time_point last_use_ = Clock::now();
  int64_t world_ = 0;  // That of elements.js, and the document that it belongs to.
  int64_t world_serial_ = -1;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_WEB_TAB_H_
