#include "src/backends/dbus/bus.h"

#include <cerrno>

#include "src/base/unique_fd.h"

namespace panecheck::internal::dbus {
namespace {

// Enough to keep a program busy, and few enough that none of its queues grows long.
constexpr size_t kMostInFlight = 256;

}  // namespace

std::string Reply::String() {
  char type = 0;
  sd_bus_message_peek_type(message_, &type, nullptr);
  const char* text = Basic<const char*>(type == 'o' ? 'o' : 's');
  return text == nullptr ? "" : text;
}

Object Reply::Reference() {
  Object object;
  if (!Enter()) return object;
  object.owner = String();
  object.path = String();
  Leave();
  return object;
}

bool Reply::Enter() {
  char type = 0;
  const char* contents = nullptr;
  const bool entered = sd_bus_message_peek_type(message_, &type, &contents) > 0 &&
                       contents != nullptr &&
                       sd_bus_message_enter_container(message_, type, contents) > 0;
  stuck_ |= !entered;
  return entered;
}

void Reply::Leave() {
  while (!AtEnd() && sd_bus_message_skip(message_, nullptr) > 0) {
  }
  sd_bus_message_exit_container(message_);
}

absl::StatusOr<std::unique_ptr<Bus>> Bus::Connect(const std::string& address, bool direct) {
  std::unique_ptr<Bus> bus(new Bus);
  bus->direct_ = direct;
  int result = sd_bus_new(&bus->bus_);
  if (result >= 0) result = sd_bus_set_address(bus->bus_, address.c_str());
  if (result >= 0) result = sd_bus_set_bus_client(bus->bus_, direct ? 0 : 1);
  if (result >= 0) result = sd_bus_negotiate_fds(bus->bus_, 0);
  if (result >= 0) result = sd_bus_start(bus->bus_);
  if (result >= 0) return bus;
  errno = -result;
  return SystemError(ErrorCode::kDisplayLost, "Cannot connect to the accessibility bus");
}

absl::StatusOr<std::unique_ptr<Bus>> Bus::Open(const std::string& address) {
  return Connect(address, false);
}

absl::StatusOr<std::unique_ptr<Bus>> Bus::OpenDirect(const std::string& address) {
  return Connect(address, true);
}

Bus::~Bus() {
  DropCalls();
  sd_bus_close_unref(bus_);
}

sd_bus_message* Bus::NewCall(const Object& object, const char* interface, const char* method,
                             const Arguments& arguments) {
  sd_bus_message* message = nullptr;
  if (sd_bus_message_new_method_call(bus_, &message, direct_ ? nullptr : object.owner.c_str(),
                                     object.path.c_str(), interface, method) < 0) {
    return nullptr;
  }
  if (arguments) arguments(message);
  return message;
}

void Bus::Call(const Object& object, const char* interface, const char* method,
               const Arguments& arguments, OnReply on_reply) {
  if (sd_bus_message* message = NewCall(object, interface, method, arguments)) {
    waiting_.push_back({this, message, std::move(on_reply)});
  }
}

void Bus::Get(const Object& object, const char* interface, const char* property, OnReply on_reply) {
  Call(object, "org.freedesktop.DBus.Properties", "Get", With("ss", interface, property),
       [on_reply = std::move(on_reply)](Reply& reply) {
         if (reply.ok() && reply.Enter()) on_reply(reply);
       });
}

void Bus::Send(const Object& object, const char* interface, const char* method,
               const Arguments& arguments) {
  sd_bus_message* message = NewCall(object, interface, method, arguments);
  if (message == nullptr) return;
  // Passing a cookie makes the message request a reply, which some toolkits require.
  uint64_t cookie = 0;
  sd_bus_send(bus_, message, &cookie);
  sd_bus_message_unref(message);
}

void Bus::OnSignal(const std::string& rule, SignalHandler on_signal) {
  const auto deliver = [](sd_bus_message* message, void* handler, sd_bus_error* /*error*/) {
    Reply arguments(message);
    (*static_cast<SignalHandler*>(handler))(
        {sd_bus_message_get_sender(message), sd_bus_message_get_path(message)}, arguments);
    return 0;
  };
  sd_bus_add_match_async(bus_, nullptr, rule.c_str(), deliver, nullptr,
                         &signal_handlers_.emplace_back(std::move(on_signal)));
}

int Bus::Dispatch(sd_bus_message* message, void* pending, sd_bus_error* /*error*/) {
  auto& call = *static_cast<PendingCall*>(pending);
  const OnReply on_reply = std::move(call.on_reply);
  sd_bus_slot_unref(call.slot);
  call.bus->in_flight_.erase(call.self);
  Reply reply(message);
  on_reply(reply);
  return 1;
}

void Bus::SendWaiting() {
  while (!waiting_.empty() && in_flight_.size() < kMostInFlight) {
    in_flight_.splice(in_flight_.end(), waiting_, waiting_.begin());
    PendingCall& call = in_flight_.back();
    call.self = std::prev(in_flight_.end());
    const int sent = sd_bus_call_async(bus_, &call.slot, call.message, Dispatch, &call, UINT64_MAX);
    call.message = sd_bus_message_unref(call.message);
    if (sent < 0) in_flight_.pop_back();
  }
}

void Bus::DropCalls() {
  in_flight_.splice(in_flight_.end(), waiting_);
  for (const PendingCall& call : in_flight_) {
    sd_bus_slot_unref(call.slot);
    sd_bus_message_unref(call.message);
  }
  in_flight_.clear();
}

bool Bus::Finish(Millis wait_limit) {
  for (SendWaiting(); !in_flight_.empty(); SendWaiting()) {
    const size_t before = in_flight_.size();
    const Deadline deadline(wait_limit);
    while (in_flight_.size() == before) {
      const int result = sd_bus_process(bus_, nullptr);
      if (result > 0) continue;
      if (result < 0 || deadline.expired()) {
        DropCalls();
        return false;
      }
      sd_bus_wait(bus_, static_cast<uint64_t>(deadline.remaining().count()) * 1000);
    }
  }
  return connected();
}

bool Bus::AwaitName(const char* name, int abort_fd, const Deadline& deadline) {
  const Object daemon = {"org.freedesktop.DBus", "/org/freedesktop/DBus"};
  const std::string rule = Cat("type='signal',member='NameOwnerChanged',arg0='", name, "'");
  Send(daemon, daemon.owner.c_str(), "AddMatch", With("s", rule.c_str()));
  while (true) {
    while (sd_bus_process(bus_, nullptr) > 0) {
    }
    bool owned = false;
    Call(daemon, daemon.owner.c_str(), "NameHasOwner", With("s", name),
         [&](Reply& reply) { owned = reply.Bool(); });
    if (!Finish(deadline.remaining()) || owned) return owned;
    if (deadline.expired() || WaitUntilReadable({abort_fd}, Deadline(Millis(0)))) return false;
    WaitUntilReadable({sd_bus_get_fd(bus_), abort_fd}, deadline.AtMost(Millis(100)));
  }
}

}  // namespace panecheck::internal::dbus
