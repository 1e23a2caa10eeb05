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
  int max_height = 10000;          // Where a capture of the full page is cut, in CSS pixels.
  // How long a load may take: by default three times --panecheck_timeout.
  std::optional<std::chrono::milliseconds> timeout = std::nullopt;
};

}  // namespace panecheck

#endif  // PANECHECK_WEB_OPTIONS_H_
