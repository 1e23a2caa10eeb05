#include "panecheck/tray.h"

#include "matchers/core/perform.h"
#include "src/driver/desktop/tray.h"

namespace panecheck {

Reading<TrayIconState> TrayIcon::State(WaitOptions options, SourceLocation where) const {
  return internal::Read("State", where, options.timeout,
                        [&](const internal::Deadline& deadline) -> absl::StatusOr<TrayIconState> {
                          if (impl_ == nullptr) return internal::EmptyHandle("TrayIcon");
                          PC_ASSIGN_OR_RETURN(const internal::TrayEntry entry,
                                              AwaitTrayIcon(*impl_, deadline));
                          return entry.state;
                        });
}

void TrayIcon::Click(WaitOptions options, SourceLocation where) const {
  internal::Perform({"Tray().Click", where, options.timeout},
                    [&](const internal::Deadline& deadline) {
                      return impl_ == nullptr ? internal::EmptyHandle("TrayIcon")
                                              : ClickTrayIcon(*impl_, deadline);
                    });
}

void TrayIcon::ClickMenu(const std::vector<std::string>& path, WaitOptions options,
                         SourceLocation where) const {
  internal::Perform({{"Tray().ClickMenu", {internal::Json(path)}}, where, options.timeout},
                    [&](const internal::Deadline& deadline) {
                      return impl_ == nullptr ? internal::EmptyHandle("TrayIcon")
                                              : ClickTrayMenu(*impl_, path, deadline);
                    });
}

}  // namespace panecheck
