// An icon in the tray of a Linux desktop.
#ifndef PANECHECK_TRAY_H_
#define PANECHECK_TRAY_H_

#include <memory>
#include <string>
#include <vector>

#include "panecheck/actions.h"
#include "panecheck/tray_state.h"  // IWYU pragma: export

namespace panecheck {

namespace internal {
struct Access;

struct TrayIconRef;

}  // namespace internal

// Like a Locator, it looks for the icon anew at each use, and waits for it.
class TrayIcon {
 public:
  TrayIcon() = default;

  Reading<TrayIconState> State(WaitOptions options = {}, SourceLocation where = Here()) const;
  // With the left button.
  void Click(WaitOptions options = {}, SourceLocation where = Here()) const;
  // Follows the path through the icon's menu.
  void ClickMenu(const std::vector<std::string>& path, WaitOptions options = {},
                 SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit TrayIcon(std::shared_ptr<const internal::TrayIconRef> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<const internal::TrayIconRef> impl_;
};

}  // namespace panecheck

#endif  // PANECHECK_TRAY_H_
