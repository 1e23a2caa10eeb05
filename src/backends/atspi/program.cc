#include "src/backends/atspi/program.h"

#include <algorithm>
#include <cstdlib>

#include "src/base/process.h"
#include "src/driver/desktop/backend.h"

namespace panecheck::internal::atspi {

absl::StatusOr<Object> FindRoot(Bus& bus, int process_id, const Deadline& deadline) {
  const Object daemon = {"org.freedesktop.DBus", "/org/freedesktop/DBus"};
  Object root;
  bool answered = false;
  bus.Call({kRegistry, "/org/a11y/atspi/accessible/root"}, kAccessible, "GetChildren", nullptr,
           [&](Reply& list) {
             answered = list.ok();
             list.ForEach([&] {
               const Object program = list.Reference();
               bus.Call(daemon, daemon.owner.c_str(), "GetConnectionUnixProcessID",
                        With("s", program.owner.c_str()),
                        [&root, program, process_id](Reply& reply) {
                          if (reply.ok() && static_cast<int>(reply.Unsigned()) == process_id)
                            root = program;
                        });
             });
           });
  if (!bus.Finish(deadline.AtLeast(kMinimumTimeout).remaining()) || !answered) {
    return Error(ErrorCode::kDisplayLost, "The accessibility bus has died or stopped answering.");
  }
  if (root.owner.empty()) return NoTree(process_id, deadline);
  return root;
}

absl::StatusOr<std::unique_ptr<Program>> Program::Attach(Bus& bus, int process_id,
                                                         const Deadline& deadline) {
  std::unique_ptr<Program> program(new Program(bus, process_id));
  PC_RETURN_IF_ERROR(program->Load(deadline));
  return program;
}

absl::Status Program::Load(const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(root_, FindRoot(bus_, process_id_, deadline));
  Disconnect();
  direct_address_.clear();
  lately_shown_.clear();
  name_ = ProcessName(process_id_);
  std::string toolkit;
  std::string version;
  Get(root_, kApplication, "ToolkitName",
      [&](Reply& reply) { toolkit = AsciiLower(reply.String()); });
  Get(root_, kApplication, "Version", [&](Reply& reply) { version = reply.String(); });
  Call(root_, kApplication, "GetApplicationBusAddress", nullptr, [&](Reply& reply) {
    if (reply.ok()) direct_address_ = reply.String();
  });
  // Chromium describes its pages only to a client that has asked for more than names.
  for (const char* method : {"GetAttributes", "GetRelationSet"}) {
    Call(root_, kAccessible, method, nullptr, [](Reply&) {});
  }
  PC_RETURN_IF_ERROR(Finish(deadline));
  toolkit_ = Toolkit::kAtk;
  if (toolkit == "qt") toolkit_ = Toolkit::kQt;
  if (toolkit == "chromium") toolkit_ = Toolkit::kChromium;
  if (toolkit == "gtk" && StartsWith(version, "4")) toolkit_ = Toolkit::kGtk4;
  major_version_ = static_cast<int>(std::strtol(version.c_str(), nullptr, 10));
  minor_version_ = static_cast<int>(std::strtol(&version[version.find('.') + 1], nullptr, 10));
  Connect();
  if (toolkit_ == Toolkit::kQt) WatchMenus();
  return absl::OkStatus();
}

// Qt's context menus have no parent in the tree. They can be found only through their "showing"
// signal, which arrives after the signals of their items.
void Program::WatchMenus() {
  constexpr size_t kRemembered = 16;
  bus_.OnSignal(
      Cat("type='signal',member='StateChanged',arg0='showing',sender='", root_.owner, "'"),
      [this](const Object& object, Reply& signal) {
        signal.String();
        lately_shown_.erase(std::remove(lately_shown_.begin(), lately_shown_.end(), object),
                            lately_shown_.end());
        if (signal.Int() != 0) lately_shown_.push_back(object);
        if (lately_shown_.size() > kRemembered) lately_shown_.pop_front();
      });
}

absl::Status Program::AskForMenuSignals(bool wanted) {
  const Deadline deadline(kMinimumTimeout);
  const Object registry = {kRegistry, "/org/a11y/atspi/registry"};
  const char* event = "object:state-changed:showing";
  // The registry of at-spi2-core 2.62 removes a listener only if it was registered for one program.
  // Before 2.46, the registry refuses such a registration.
  if (wanted) {
    bus_.Call(registry, kRegistry, "RegisterEvent", With("sass", event, 0, root_.owner.c_str()),
              [&](Reply& reply) {
                if (reply.ok()) return;
                bus_.Call(registry, kRegistry, "RegisterEvent", With("s", event), [](Reply&) {});
              });
  } else {
    bus_.Call(registry, kRegistry, "DeregisterEvent", With("ss", event, root_.owner.c_str()),
              [](Reply&) {});
  }
  PC_RETURN_IF_ERROR(Finish(deadline));
  // A reply to this call shows that the program has received the registry's notification.
  Call(root_, kAccessible, "GetRole", nullptr, [](Reply&) {});
  return Finish(deadline);
}

absl::StatusOr<std::vector<Object>> Program::TopLevels(const Deadline& deadline) {
  std::vector<Object> tops;
  bool answered = false;
  Call(root_, kAccessible, "GetChildren", nullptr, [&](Reply& list) {
    answered = list.ok();
    list.ForEach([&] { tops.push_back(list.Reference()); });
    for (const Object& object : lately_shown_) {
      Call(object, kAccessible, "GetRole", nullptr, [&tops, object](Reply& reply) {
        if (reply.Unsigned() == kNativePopupMenu) tops.push_back(object);
      });
    }
  });
  const absl::Status status = Finish(deadline);
  if (answered || CodeOf(status) == ErrorCode::kNotResponding) {
    PC_RETURN_IF_ERROR(status);
    return tops;
  }
  // A process that executes a program again comes back under another name on the bus.
  const Object before = root_;
  if (Load(deadline).ok() && !(root_ == before)) return TopLevels(deadline);
  PC_RETURN_IF_ERROR(status);
  return tops;
}

// Accept only a single Unix socket, because a D-Bus address can also name a command or remote host.
void Program::Connect() {
  const bool local =
      StartsWith(direct_address_, "unix:") && direct_address_.find(';') == std::string::npos;
  direct_ = local ? Bus::OpenDirect(direct_address_).value_or(nullptr) : nullptr;
}

Bus& Program::BusFor(const Object& object) {
  return direct_ != nullptr && object.owner == root_.owner ? *direct_ : bus_;
}

void Program::Call(const Object& object, const char* interface, const char* method,
                   const Bus::Arguments& arguments, Bus::OnReply on_reply) {
  BusFor(object).Call(object, interface, method, arguments, std::move(on_reply));
}

void Program::Get(const Object& object, const char* interface, const char* property,
                  Bus::OnReply on_reply) {
  BusFor(object).Get(object, interface, property, std::move(on_reply));
}

absl::Status Program::Finish(const Deadline& deadline) {
  const Millis wait_limit = deadline.AtLeast(kMinimumTimeout).remaining();
  Bus& near = BusFor(root_);
  while (!near.idle() || !bus_.idle()) {
    if (near.Finish(wait_limit) && bus_.Finish(wait_limit)) continue;
    near.DropCalls();
    bus_.DropCalls();
    if (!near.connected()) break;
    return Error(ErrorCode::kNotResponding,
                 Cat("The program ", name_, " has stopped answering (", deadline.Waited(), ")."),
                 Hint::kRaiseTimeout);
  }
  if (near.connected()) return absl::OkStatus();
  return Error(ErrorCode::kNoAccessibility,
               Cat("The program ", name_, " has left the accessibility bus."));
}

void Program::AskExtents(Node& node, std::function<void()> then) {
  const uint32_t from_window = toolkit_ == Toolkit::kGtk4 ? 1 : 0;
  Call(node.object, kComponent, "GetExtents", With("u", from_window),
       [&node, then = std::move(then)](Reply& reply) {
         node.has_extents = reply.ok();
         node.extents = ReadExtents(reply);
         if (then) then();
       });
}

void Program::AskHit(const Node& node, Point point, std::function<void(const Object&)> on_hit) {
  const uint32_t from_window = toolkit_ == Toolkit::kGtk4 ? 1 : 0;
  Call(node.object, kComponent, "GetAccessibleAtPoint", With("iiu", point.x, point.y, from_window),
       [on_hit = std::move(on_hit)](Reply& reply) {
         const Object hit = reply.Reference();
         if (!hit.IsNull()) on_hit(hit);
       });
}

bool Program::Command(const Object& object, const char* interface, const char* method,
                      const Bus::Arguments& arguments) {
  constexpr Millis kSilence{500};
  bool accepted = true;
  Bus& bus = BusFor(object);
  bus.Call(object, interface, method, arguments, [&](Reply& reply) {
    accepted = reply.ok() && (reply.signature() != "b" || reply.Bool());
  });
  // GTK 3 stops reading a connection until the handler returns, but it accepts a new connection.
  if (!bus.Finish(kSilence) && &bus == direct_.get() && bus.connected()) {
    blocked_.push_back(std::move(direct_));
    Connect();
  }
  return accepted;
}

}  // namespace panecheck::internal::atspi
