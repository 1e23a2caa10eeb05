// What the tools keep between calls, and the limits that the user has set.
#ifndef PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CONTEXT_H_
#define PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CONTEXT_H_

#include <map>

#include "panecheck/tools_options.h"
#include "src/driver/desktop/windows.h"
#include "src/driver/selector.h"

namespace panecheck::internal::tools {

class DesktopContext {
 public:
  DesktopContext(std::shared_ptr<DesktopDriver> desktop, ToolsOptions options);

  const std::shared_ptr<DesktopDriver>& desktop() const { return desktop_; }
  Millis timeout() const { return options_.timeout.value_or(Millis(5000)); }
  const Path& output_folder() const { return options_.output_folder; }
  std::optional<int> monitor() const { return options_.monitor; }

  // The platform's number for the window; but a window that gets the number of an earlier one gets
  // another handle, so that a stale handle never reaches it.
  std::string HandleOf(const WindowState& window);
  absl::StatusOr<WindowRef> WindowWith(const std::string& handle);

  struct KnownElement {
    WindowRef window;
    Selector selector;
    Role role;
    std::string name;
  };
  // The same for as long as the element lives.
  std::string IdOf(KnownElement element);
  // A bare number is that of a box in the latest picture.
  absl::StatusOr<KnownElement> ElementWith(const std::string& id) const;
  void SetBoxes(std::vector<std::string> ids) { boxes_ = std::move(ids); }

  // What `app` runs for a program's name, if it may.
  absl::StatusOr<std::vector<std::string>> CommandFor(const std::string& program) const;
  // The absolute path of a file that a tool is to write, if it may. Its folder is made.
  absl::StatusOr<Path> OutputPath(const std::string& given);
  int NextScreenshot() { return ++screenshots_; }

 private:
  std::shared_ptr<DesktopDriver> desktop_;
  ToolsOptions options_;
  std::map<uint64_t, WindowRef> windows_;
  std::map<std::string, uint64_t> ids_;
  std::map<uint64_t, std::pair<KnownElement, std::string>> elements_;
  std::vector<std::string> boxes_;
  uint64_t last_id_ = 0;
  int screenshots_ = 0;
};

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_DESKTOP_DESKTOP_CONTEXT_H_
