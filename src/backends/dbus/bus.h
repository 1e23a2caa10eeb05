// D-Bus calls over sd-bus: many in flight at once, and never without a deadline.
#ifndef PANECHECK_SRC_BACKENDS_DBUS_BUS_H_
#define PANECHECK_SRC_BACKENDS_DBUS_BUS_H_

#include <systemd/sd-bus.h>

#include <functional>
#include <list>
#include <memory>
#include <string>

#include "src/base/deadline.h"
#include "src/base/error.h"

namespace panecheck::internal::dbus {

// An object on the bus.
struct Object {
  std::string owner;
  std::string path;

  bool IsNull() const { return path.empty() || EndsWith(path, "/null"); }
  bool operator==(const Object& other) const { return path == other.path && owner == other.owner; }
};

// Reads a reply's values in order. A read past the end, or of the wrong type, returns zero.
class Reply {
 public:
  explicit Reply(sd_bus_message* message) : message_(message) {}

  bool ok() const { return sd_bus_message_is_method_error(message_, nullptr) <= 0; }
  bool IsError(const char* name) const {
    return sd_bus_message_is_method_error(message_, name) > 0;
  }
  std::string_view signature() const { return sd_bus_message_get_signature(message_, 1); }

  std::string String();  // Also an object path.
  int32_t Int() { return Basic<int32_t>('i'); }
  uint32_t Unsigned() { return Basic<uint32_t>('u'); }
  bool Bool() { return Basic<int>('b') != 0; }
  double Double() { return Basic<double>('d'); }
  Object Reference();
  void Skip(const char* types) { stuck_ |= sd_bus_message_skip(message_, types) <= 0; }

  // Steps into the array, struct, entry or variant that comes next, if one does.
  bool Enter();
  // Leaves the current container, skipping any unread values.
  void Leave();
  bool AtEnd() const { return sd_bus_message_at_end(message_, 0) != 0; }

  // Calls `read` once for each item of the array that comes next.
  template <typename Read>
  void ForEach(Read read) {
    if (!Enter()) return;
    for (stuck_ = false; !AtEnd() && !stuck_;) read();
    Leave();
  }

 private:
  template <typename T>
  T Basic(char type) {
    T value = {};
    stuck_ |= sd_bus_message_read_basic(message_, type, &value) <= 0;
    return value;
  }

  sd_bus_message* message_;
  bool stuck_ = false;
};

class Bus {
 public:
  using OnReply = std::function<void(Reply&)>;
  using Arguments = std::function<void(sd_bus_message*)>;

  static absl::StatusOr<std::unique_ptr<Bus>> Open(const std::string& address);
  // Connects directly to one program, bypassing the bus daemon.
  static absl::StatusOr<std::unique_ptr<Bus>> OpenDirect(const std::string& address);

  Bus(const Bus&) = delete;
  Bus& operator=(const Bus&) = delete;
  ~Bus();

  // Queues a call. `on_reply` runs inside Finish, also for an error, and may queue more.
  void Call(const Object& object, const char* interface, const char* method,
            const Arguments& arguments, OnReply on_reply);
  // Queues a property read. The reply is positioned at the property's value.
  void Get(const Object& object, const char* interface, const char* property, OnReply on_reply);
  // Sends a call and ignores the reply.
  void Send(const Object& object, const char* interface, const char* method,
            const Arguments& arguments);

  // From now on, `on_signal` runs inside Finish for each signal that fits the match rule.
  using SignalHandler = std::function<void(const Object&, Reply&)>;
  void OnSignal(const std::string& rule, SignalHandler on_signal);

  // Runs the queued calls. Returns false and drops the remaining calls if no reply arrives within
  // `wait_limit` or the connection is lost.
  bool Finish(Millis wait_limit);
  void DropCalls();
  bool idle() const { return waiting_.empty() && in_flight_.empty(); }
  bool connected() const { return sd_bus_is_open(bus_) > 0; }

  // Returns whether the name got an owner before the deadline, and before `abort_fd` was readable.
  bool AwaitName(const char* name, int abort_fd, const Deadline& deadline);

 private:
  struct PendingCall {
    Bus* bus;
    sd_bus_message* message;
    OnReply on_reply;
    sd_bus_slot* slot = nullptr;
    std::list<PendingCall>::iterator self = {};
  };

  Bus() = default;
  static absl::StatusOr<std::unique_ptr<Bus>> Connect(const std::string& address, bool direct);
  static int Dispatch(sd_bus_message* message, void* pending, sd_bus_error* error);
  sd_bus_message* NewCall(const Object& object, const char* interface, const char* method,
                          const Arguments& arguments);
  void SendWaiting();

  sd_bus* bus_ = nullptr;
  bool direct_ = false;
  std::list<PendingCall> waiting_;
  std::list<PendingCall> in_flight_;
  std::list<SignalHandler> signal_handlers_;
};

// Arguments for a call, as for sd_bus_message_append. They are read before the call returns.
template <typename... Values>
Bus::Arguments With(const char* types, Values... values) {
  return [=](sd_bus_message* message) { sd_bus_message_append(message, types, values...); };
}

}  // namespace panecheck::internal::dbus

#endif  // PANECHECK_SRC_BACKENDS_DBUS_BUS_H_
