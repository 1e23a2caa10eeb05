#include "src/backends/dbus/session_tray.h"

#include <algorithm>
#include <mutex>

#include "src/backends/dbus/bus.h"
#include "src/backends/dbus/notifications.h"
#include "src/backends/dbus/service_thread.h"
#include "src/base/text.h"

namespace panecheck::internal::dbus {
namespace {

constexpr const char* kWatcher = "org.kde.StatusNotifierWatcher";
constexpr const char* kTrayItem = "org.kde.StatusNotifierItem";
constexpr const char* kTrayMenu = "com.canonical.dbusmenu";

// Calls `read` with each name of a dictionary of variants, when the reply is at its value.
template <typename Read>
void ForEachProperty(Reply& reply, const Read& read) {
  reply.ForEach([&] {
    reply.Enter();
    const std::string name = reply.String();
    reply.Enter();
    read(name);
    reply.Leave();
    reply.Leave();
  });
}

// An underscore marks the mnemonic, and two stand for one.
std::string PlainLabel(const std::string& label) {
  std::string plain;
  for (size_t i = 0; i < label.size(); ++i) {
    if (label[i] != '_' || ++i < label.size()) plain += label[i];
  }
  return plain;
}

// Reads the children of a layout, which is an id, properties and child layouts.
std::vector<TrayMenuItem> ReadMenuItems(Reply& layout) {
  std::vector<TrayMenuItem> items;
  layout.Enter();
  layout.Skip("ia{sv}");
  layout.ForEach([&] {
    layout.Enter();
    layout.Enter();
    TrayMenuItem item = {layout.Int(), {}};
    bool shown = true;
    ForEachProperty(layout, [&](const std::string& name) {
      if (name == "label") item.name = PlainLabel(layout.String());
      if (name == "enabled") item.enabled = layout.Bool();
      if (name == "visible") shown = layout.Bool();
      if (name == "children-display") item.opens_menu = layout.String() == "submenu";
    });
    layout.Leave();
    layout.Leave();
    if (shown && !item.name.empty()) items.push_back(std::move(item));
  });
  return items;
}

// A key is the name on the bus, and then the object's path.
Object TrayItemAt(const std::string& key) {
  return {key.substr(0, key.find('/')), key.substr(key.find('/'))};
}

class SessionTray : public Tray {
 public:
  absl::Status Start(const std::string& address) {
    address_ = address;
    PC_ASSIGN_OR_RETURN(
        thread_, ServiceThread::Start(
                     address, {kWatcher, NotificationService::kName}, [this](sd_bus_message* call) {
                       const std::lock_guard<std::mutex> lock(mutex_);
                       const bool is_watcher = std::string_view(sd_bus_message_get_path(call)) ==
                                               "/StatusNotifierWatcher";
                       return is_watcher ? AnswerAsWatcher(call) : notifications_.Answer(call);
                     }));
    return absl::OkStatus();
  }

  std::vector<DesktopNotification> Notifications() override {
    const std::lock_guard<std::mutex> lock(mutex_);
    return notifications_.all();
  }

  absl::StatusOr<std::vector<TrayEntry>> Icons(const Deadline& deadline) override {
    if (bus_ == nullptr) {
      PC_ASSIGN_OR_RETURN(bus_, Bus::Open(address_));
    }
    std::vector<TrayEntry> icons;
    for (const std::string& key : Registered()) {
      bus_->Call(TrayItemAt(key), "org.freedesktop.DBus.Properties", "GetAll", With("s", kTrayItem),
                 [this, &icons, key](Reply& reply) {
                   TrayIconState state;
                   std::string status;
                   if (!reply.ok()) return;  // The program has removed the icon, or has ended.
                   ForEachProperty(reply, [&](const std::string& name) {
                     if (name == "Title") state.title = reply.String();
                     if (name == "IconName") state.icon_name = reply.String();
                     if (name == "Status") status = reply.String();
                     if (name == "Menu") menus_[key] = {TrayItemAt(key).owner, reply.String()};
                     if (name != "ToolTip" || !reply.Enter()) return;
                     reply.Skip("sa(iiay)");
                     state.tooltip = reply.String();
                     reply.Leave();
                   });
                   state.needs_attention = status == "NeedsAttention";
                   if (status != "Passive") icons.push_back({key, std::move(state)});
                 });
    }
    PC_RETURN_IF_ERROR(Finish(deadline));
    return icons;
  }

  absl::StatusOr<bool> Click(const std::string& key, const Deadline& /*deadline*/) override {
    return Command(TrayItemAt(key), kTrayItem, "Activate", With("ii", 0, 0));
  }

  absl::StatusOr<std::vector<TrayMenuItem>> OpenMenu(const std::string& key, int id,
                                                     const Deadline& deadline) override {
    std::vector<TrayMenuItem> items;
    if (menus_[key].IsNull()) return items;
    bus_->Call(menus_[key], kTrayMenu, "AboutToShow", With("i", id), [](Reply&) {});
    bus_->Call(menus_[key], kTrayMenu, "GetLayout", With("iias", id, 1, 0), [&](Reply& reply) {
      if (!reply.ok()) return;
      reply.Unsigned();  // The revision.
      items = ReadMenuItems(reply);
    });
    PC_RETURN_IF_ERROR(Finish(deadline));
    return items;
  }

  absl::Status ClickItem(const std::string& key, int id, const Deadline& /*deadline*/) override {
    if (Command(menus_[key], kTrayMenu, "Event", With("isvu", id, "clicked", "i", 0, 0U)))
      return absl::OkStatus();
    return Error(ErrorCode::kElementNotReady,
                 "The program has refused the click in its tray menu.");
  }

 private:
  std::vector<std::string> Registered() {
    const std::lock_guard<std::mutex> lock(mutex_);
    return keys_;
  }

  absl::Status Finish(const Deadline& deadline) {
    if (bus_->Finish(deadline.AtLeast(kMinimumTimeout).remaining())) return absl::OkStatus();
    return Error(ErrorCode::kNotResponding,
                 Cat("A program in the tray has stopped answering (", deadline.Waited(), ")."),
                 Hint::kRaiseTimeout);
  }

  // A handler that opens a modal dialog, or that ends the program, does not reply.
  bool Command(const Object& object, const char* interface, const char* method,
               const Bus::Arguments& arguments) {
    bool refused = false;
    bus_->Call(object, interface, method, arguments, [&](Reply& reply) {
      refused = !reply.ok() && !reply.IsError(SD_BUS_ERROR_NO_REPLY);
    });
    bus_->Finish(Millis(500));
    return !refused;
  }

  int AnswerAsWatcher(sd_bus_message* call) {
    Reply arguments(call);
    if (IsCallOf(call, "RegisterStatusNotifierItem")) {
      // Programs pass either a name on the bus or a path.
      const std::string given = arguments.String();
      const std::string key = Cat(sd_bus_message_get_sender(call),
                                  StartsWith(given, "/") ? given : "/StatusNotifierItem");
      if (std::count(keys_.begin(), keys_.end(), key) == 0) keys_.push_back(key);
      return sd_bus_reply_method_return(call, "");
    }
    if (IsCallOf(call, "GetAll")) {
      return sd_bus_reply_method_return(call, "a{sv}", 2, "IsStatusNotifierHostRegistered", "b", 1,
                                        "ProtocolVersion", "i", 0);
    }
    if (IsCallOf(call, "Introspect")) {
      return sd_bus_reply_method_return(call, "s",
                                        R"(<node><interface name="org.kde.StatusNotifierWatcher">
<method name="RegisterStatusNotifierItem"><arg type="s" direction="in"/></method>
<property name="IsStatusNotifierHostRegistered" type="b" access="read"/>
<property name="ProtocolVersion" type="i" access="read"/></interface></node>)");
    }
    if (!IsCallOf(call, "Get")) return 0;
    arguments.Skip("s");
    const std::string property = arguments.String();
    if (property == "ProtocolVersion") return sd_bus_reply_method_return(call, "v", "i", 0);
    return property == "IsStatusNotifierHostRegistered"
               ? sd_bus_reply_method_return(call, "v", "b", 1)
               : 0;
  }

  std::string address_;
  std::unique_ptr<Bus> bus_;
  std::map<std::string, Object> menus_;

  std::mutex mutex_;  // Guards the next two members.
  std::vector<std::string> keys_;
  NotificationService notifications_;
  std::unique_ptr<ServiceThread> thread_;
};

}  // namespace

absl::StatusOr<std::shared_ptr<Tray>> StartTray(const std::string& session_address) {
  const auto tray = std::make_shared<SessionTray>();
  PC_RETURN_IF_ERROR(tray->Start(session_address));
  return tray;
}

}  // namespace panecheck::internal::dbus
