#include "src/backends/x11/connection.h"

#include <unistd.h>
#include <xcb/xcbext.h>

#include <algorithm>
#include <csignal>
#include <cstring>

#include "src/base/unique_fd.h"

namespace panecheck::internal::x11 {
namespace {

// An X server answers within milliseconds, even on a machine under heavy load.
constexpr Millis kServerTimeout{15'000};
constexpr uint32_t kLargestPropertyWords = 16 << 20;

// xcb writes to its socket without MSG_NOSIGNAL. Unlike SIG_IGN, an empty handler is not inherited
// by the programs that the user starts.
void SurviveBrokenPipes() {
  struct sigaction action = {};
  if (sigaction(SIGPIPE, nullptr, &action) != 0 || action.sa_handler != SIG_DFL) return;
  action.sa_handler = [](int) {};
  action.sa_flags = SA_RESTART;
  sigaction(SIGPIPE, &action, nullptr);
}

}  // namespace

std::vector<uint32_t> Property::Words() const {
  std::vector<uint32_t> words(bytes.size() / 4);
  if (!words.empty()) std::memcpy(words.data(), bytes.data(), words.size() * 4);
  return words;
}

uint32_t Property::FirstWord() const { return bytes.size() < 4 ? 0 : Words()[0]; }

bool Property::Has(uint32_t word) const {
  const std::vector<uint32_t> words = Words();
  return std::find(words.begin(), words.end(), word) != words.end();
}

absl::StatusOr<std::unique_ptr<Connection>> Connection::Open(const Address& address) {
  SurviveBrokenPipes();
  std::string scheme = "MIT-MAGIC-COOKIE-1";
  std::string cookie = address.cookie;
  xcb_auth_info_t authority = {static_cast<int>(scheme.size()), scheme.data(),
                               static_cast<int>(cookie.size()), cookie.data()};
  std::unique_ptr<Connection> x(new Connection);
  int screen = 0;
  x->creator_ = getpid();
  x->connection_ = xcb_connect_to_display_with_auth_info(
      address.display.c_str(), cookie.empty() ? nullptr : &authority, &screen);
  if (xcb_connection_has_error(x->connection_) != 0) {
    return Error(ErrorCode::kDisplayLost,
                 Cat("Cannot connect to the X display ", address.display, "."));
  }
  xcb_screen_iterator_t screens = xcb_setup_roots_iterator(xcb_get_setup(x->connection_));
  for (; screen > 0; --screen) xcb_screen_next(&screens);
  x->screen_ = screens.data;
  return x;
}

// Disconnecting shuts down the socket, which a death test's child process shares with its parent.
Connection::~Connection() {
  if (getpid() == creator_) xcb_disconnect(connection_);
}

bool Connection::Has(xcb_extension_t& extension) const {
  const xcb_query_extension_reply_t* data = xcb_get_extension_data(connection_, &extension);
  return data != nullptr && data->present != 0;
}

absl::Status Connection::status() const {
  if (!hung_ && xcb_connection_has_error(connection_) == 0) return absl::OkStatus();
  return Error(
      ErrorCode::kDisplayLost,
      Cat(hung_ ? "The X server has stopped answering." : "The X server has died.",
          describe_exit_ ? " " + describe_exit_() : ""),
      "If nothing killed it on purpose, look for a lack of memory, and run: panecheck doctor");
}

void* Connection::AwaitReply(unsigned sequence) {
  if (hung_) return nullptr;
  xcb_flush(connection_);
  void* reply = nullptr;
  xcb_generic_error_t* error = nullptr;
  while (xcb_poll_for_reply(connection_, sequence, &reply, &error) == 0) {
    hung_ = !WaitUntilReadable({xcb_get_file_descriptor(connection_)}, Deadline(kServerTimeout));
    if (hung_) return nullptr;
  }
  std::free(error);
  return reply;
}

xcb_atom_t Connection::Atom(const std::string& name) {
  xcb_atom_t& atom = atoms_[name];
  if (atom != XCB_NONE) return atom;
  const auto reply = Await<xcb_intern_atom_reply_t>(
      xcb_intern_atom(connection_, 0, static_cast<uint16_t>(name.size()), name.data()));
  if (reply != nullptr) atom = reply->atom;
  return atom;
}

xcb_get_property_cookie_t Connection::RequestProperty(xcb_window_t window,
                                                      const std::string& property, bool remove) {
  return xcb_get_property(connection_, remove ? 1 : 0, window, Atom(property),
                          XCB_GET_PROPERTY_TYPE_ANY, 0, kLargestPropertyWords);
}

Property Connection::Await(xcb_get_property_cookie_t cookie) {
  const auto reply = Await<xcb_get_property_reply_t>(cookie);
  if (reply == nullptr) return {};
  return {reply->type,
          std::string(static_cast<const char*>(xcb_get_property_value(reply.get())),
                      static_cast<size_t>(xcb_get_property_value_length(reply.get())))};
}

xcb_window_t Connection::MakeWindow() {
  const xcb_window_t window = xcb_generate_id(connection_);
  const uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE;
  xcb_create_window(connection_, XCB_COPY_FROM_PARENT, window, root(), 0, 0, 1, 1, 0,
                    XCB_WINDOW_CLASS_INPUT_OUTPUT, XCB_COPY_FROM_PARENT, XCB_CW_EVENT_MASK,
                    &events);
  return window;
}

void Connection::Send(xcb_window_t to, uint32_t mask, xcb_window_t window, const std::string& type,
                      const std::array<uint32_t, 5>& data) {
  xcb_client_message_event_t event = {};
  event.response_type = XCB_CLIENT_MESSAGE;
  event.format = 32;
  event.window = window;
  event.type = Atom(type);
  std::copy(data.begin(), data.end(), event.data.data32);
  xcb_send_event(connection_, 0, to, mask, reinterpret_cast<const char*>(&event));
  xcb_flush(connection_);
}

void Connection::TellManager(xcb_window_t window, const std::string& type,
                             const std::array<uint32_t, 5>& data) {
  Send(root(), XCB_EVENT_MASK_SUBSTRUCTURE_REDIRECT, window, type, data);
}

void Connection::TellWindow(xcb_window_t window, const std::string& type,
                            const std::array<uint32_t, 5>& data) {
  Send(window, XCB_EVENT_MASK_NO_EVENT, window, type, data);
}

bool Connection::AwaitEvent(const std::function<bool(const xcb_generic_event_t&)>& wanted,
                            const Deadline& deadline, std::vector<int> other_fds) {
  const bool has_others = !other_fds.empty();
  other_fds.push_back(xcb_get_file_descriptor(connection_));
  if (hung_ || xcb_flush(connection_) <= 0) return false;
  for (bool last = false;;) {
    while (const Owned<xcb_generic_event_t> event{xcb_poll_for_event(connection_)}) {
      saw_event_ = true;
      if (wanted(*event)) return true;
    }
    if (last || xcb_connection_has_error(connection_) != 0) return false;
    last = !WaitUntilReadable(other_fds, deadline) || has_others || deadline.expired();
  }
}

}  // namespace panecheck::internal::x11
