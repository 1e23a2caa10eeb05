// Options for browsers and their pages.

#ifndef PANECHECK_WEB_OPTIONS_H_
#define PANECHECK_WEB_OPTIONS_H_

#include <chrono>
#include <optional>
#include <string>
#include <vector>

#include "panecheck/geometry.h"
#include "panecheck/path.h"

namespace panecheck {

struct BrowserOptions {
  // By default --panecheck_browser, or else the Chromium or Chrome on PATH.
  Utf8Path program = {};
  // By default --panecheck_sandbox, which is on. Chromium has no sandbox for root.
  std::optional<bool> sandbox = std::nullopt;
  // Further arguments for Chromium, such as "--ignore-certificate-errors".
  std::vector<std::string> arguments = {};
};

// The colour scheme that the page is told the user prefers.
enum class Theme { kLight, kDark };

// What is done about alert(), confirm() and prompt().
enum class ScriptDialogs { kFail, kAccept, kDismiss };

struct PageOptions {
  Size viewport = {1280, 720};  // In CSS pixels.
  double scale = 1;             // Real pixels for each of those. Coordinates are in real pixels.
  Theme theme = Theme::kLight;
  ScriptDialogs dialogs = ScriptDialogs::kFail;
  bool allow_http_errors = false;  // For testing an error page.
  int max_height = 0;              // If not 0, a full-page capture is cut here, in CSS pixels.
  // How long a load may take: by default three times --panecheck_timeout.
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;
  // A capture does not wait for the requests and workers whose URL or path fits one of these
  // patterns, such as a long poll. `**` stands for anything, and `*` for anything but a slash.
  std::vector<std::string> ignore_requests = {};
  // A capture fires the timers that are due within this time. After input it is 30 % of this.
  std::chrono::milliseconds fast_forward = std::chrono::seconds(10);
  // An uncaught exception fails the test, unless its message contains one of these texts.
  std::vector<std::string> expected_exceptions = {};
};

}  // namespace panecheck

#endif  // PANECHECK_WEB_OPTIONS_H_
