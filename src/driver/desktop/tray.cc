#include "src/driver/desktop/tray.h"

#include <algorithm>

#include "src/base/text.h"
#include "src/driver/names.h"

namespace panecheck {
namespace internal {
namespace {

absl::StatusOr<Tray*> TrayOf(DesktopDriver& desktop) {
  PC_ASSIGN_OR_RETURN(Platform * platform, desktop.platform());
  if (platform->tray != nullptr) return platform->tray.get();
  return Error(ErrorCode::kUnsupported, "The tray and notifications can be tested only on Linux.");
}

absl::StatusOr<TrayMenuItem> TrayItemNamed(const std::vector<TrayMenuItem>& items,
                                           const std::string& name, const Deadline& deadline) {
  const auto match = [&](const TrayMenuItem& it) { return CompareNames(it.name, name, true); };
  const auto best = std::max_element(items.begin(), items.end(),
                                     [&](auto& a, auto& b) { return match(a) < match(b); });
  if (best == items.end() || match(*best) == NameMatch::kNone) {
    std::string listing;
    for (const TrayMenuItem& item : items) listing += "\n    " + Quote(item.name);
    return Error(ErrorCode::kElementNotFound,
                 Cat("The tray menu has no item ", Quote(name), " (", deadline.Waited(), ").",
                     items.empty() ? "" : "\n  its items:", listing));
  }
  if (best->enabled) return *best;
  return Error(ErrorCode::kElementNotReady, Cat("The tray menu's item ", Quote(name),
                                                " is disabled (", deadline.Waited(), ")."));
}

}  // namespace

absl::StatusOr<std::vector<DesktopNotification>> ListNotifications(DesktopDriver& desktop) {
  PC_ASSIGN_OR_RETURN(Tray * tray, TrayOf(desktop));
  std::vector<DesktopNotification> all = tray->Notifications();
  for (DesktopNotification& one : all) {
    one.summary = desktop.secrets().Masked(one.summary);
    one.body = desktop.secrets().Masked(one.body);
  }
  return all;
}

absl::StatusOr<TrayEntry> AwaitTrayIcon(const TrayIconRef& icon, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(Tray * tray, TrayOf(*icon.desktop));
  return Retry(*icon.desktop, deadline, [&](bool) -> absl::StatusOr<TrayEntry> {
    PC_ASSIGN_OR_RETURN(std::vector<TrayEntry> all, tray->Icons(deadline));
    std::vector<TrayEntry> found;
    std::string listing;
    for (TrayEntry& entry : all) {
      entry.state.tooltip = icon.desktop->secrets().Masked(entry.state.tooltip);
      listing += Cat("\n    ", entry.state);
      if (icon.name.empty() || icon.name == entry.state.title || icon.name == entry.state.tooltip)
        found.push_back(entry);
    }
    if (found.size() == 1) return found[0];
    return Error(found.empty() ? ErrorCode::kElementNotFound : ErrorCode::kMultipleMatches,
                 Cat("The tray has ", found.empty() ? "no" : "more than one", " icon",
                     icon.name.empty() ? "" : " " + Quote(icon.name), " (", deadline.Waited(), ").",
                     all.empty() ? "" : "\n  its icons:", listing));
  });
}

absl::Status ClickTrayIcon(const TrayIconRef& icon, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const TrayEntry entry, AwaitTrayIcon(icon, deadline));
  PC_ASSIGN_OR_RETURN(const bool able, (*TrayOf(*icon.desktop))->Click(entry.key, deadline));
  if (able) return icon.desktop->FinishAction(0, deadline);
  return Error(ErrorCode::kUnsupported, Cat("The ", entry.state, " takes no clicks."),
               {Hint::kCppOnly, "It may have only a menu. Use ClickMenu."});
}

absl::Status ClickTrayMenu(const TrayIconRef& icon, const std::vector<std::string>& path,
                           const Deadline& deadline) {
  if (path.empty()) return Invalid("The path is empty.");
  PC_ASSIGN_OR_RETURN(Tray * tray, TrayOf(*icon.desktop));
  PC_RETURN_IF_ERROR(Retry(*icon.desktop, deadline, [&](bool) {
    PC_ASSIGN_OR_RETURN(const TrayEntry entry, AwaitTrayIcon(icon, deadline));
    TrayMenuItem item;
    for (const std::string& name : path) {
      PC_ASSIGN_OR_RETURN(const auto items, tray->OpenMenu(entry.key, item.id, deadline));
      PC_ASSIGN_OR_RETURN(item, TrayItemNamed(items, name, deadline));
    }
    if (item.opens_menu)
      return Invalid(
          Cat("The item ", Quote(item.name), " opens a menu. Add one of its items to the path."));
    return tray->ClickItem(entry.key, item.id, deadline);
  }));
  return icon.desktop->FinishAction(0, deadline);
}

}  // namespace internal

std::ostream& operator<<(std::ostream& out, const DesktopNotification& notification) {
  return out << "notification " << internal::Quote(notification.summary) << " with the text "
             << internal::Quote(notification.body) << (notification.withdrawn ? ", withdrawn" : "");
}

std::ostream& operator<<(std::ostream& out, const TrayIconState& state) {
  return out << "tray icon " << internal::Quote(state.title) << " with the tooltip "
             << internal::Quote(state.tooltip)
             << (state.needs_attention ? ", needs attention" : "");
}

}  // namespace panecheck
