#include "src/backends/x11/ewmh.h"

#include <xcb/res.h>

#include <algorithm>
#include <thread>

namespace panecheck::internal::x11 {
namespace {

// The window manager treats a pager's requests as direct user actions, and always obeys them.
constexpr uint32_t kFromPager = 2;

std::string TextOf(Connection& x, const Property& property) {
  const bool utf8 = property.type == x.Atom("UTF8_STRING") && DecodeUtf8(property.bytes);
  return utf8 ? property.bytes : ToUtf8(property.bytes, "LATIN1");
}

WindowKind KindOf(Connection& x, const Property& types, bool has_owner) {
  for (const xcb_atom_t type : types.Words()) {
    if (type == x.Atom("_NET_WM_WINDOW_TYPE_SPLASH")) return WindowKind::kSplash;
    if (type == x.Atom("_NET_WM_WINDOW_TYPE_DIALOG")) return WindowKind::kDialog;
    if (type == x.Atom("_NET_WM_WINDOW_TYPE_UTILITY")) return WindowKind::kOther;
    if (type == x.Atom("_NET_WM_WINDOW_TYPE_NORMAL")) break;
  }
  if (!types.bytes.empty() && !types.Has(x.Atom("_NET_WM_WINDOW_TYPE_NORMAL")))
    return WindowKind::kOther;
  return has_owner ? WindowKind::kDialog : WindowKind::kNormal;
}

}  // namespace

struct Ewmh::Cookies {
  xcb_window_t window;
  xcb_get_geometry_cookie_t geometry;
  xcb_translate_coordinates_cookie_t position;
  xcb_get_window_attributes_cookie_t attributes;
  xcb_get_property_cookie_t name, old_name, state, owner, class_name, type;
  std::optional<unsigned> process;
};

// GTK and Qt send their ping replies with different event masks, so select both masks.
Ewmh::Ewmh(Connection& x) : x_(x), probe_(x.MakeWindow()) {
  const uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE | XCB_EVENT_MASK_SUBSTRUCTURE_NOTIFY |
                          XCB_EVENT_MASK_STRUCTURE_NOTIFY;
  xcb_change_window_attributes(x.get(), x.root(), XCB_CW_EVENT_MASK, &events);
}

bool Ewmh::HasManager() {
  const auto check_window_of = [this](xcb_window_t window) {
    return x_.Get(window, "_NET_SUPPORTING_WM_CHECK").FirstWord();
  };
  const auto lives = [&] {
    return wm_check_window_ != XCB_NONE && check_window_of(wm_check_window_) == wm_check_window_;
  };
  if (lives()) return true;
  wm_check_window_ = check_window_of(x_.root());
  return lives();
}

Ewmh::Cookies Ewmh::RequestProperties(xcb_window_t window) {
  const uint32_t events = XCB_EVENT_MASK_PROPERTY_CHANGE | XCB_EVENT_MASK_STRUCTURE_NOTIFY;
  xcb_discard_reply(
      x_.get(),
      xcb_change_window_attributes_checked(x_.get(), window, XCB_CW_EVENT_MASK, &events).sequence);
  return {window,
          xcb_get_geometry(x_.get(), window),
          xcb_translate_coordinates(x_.get(), window, x_.root(), 0, 0),
          xcb_get_window_attributes(x_.get(), window),
          x_.RequestProperty(window, "_NET_WM_NAME"),
          x_.RequestProperty(window, "WM_NAME"),
          x_.RequestProperty(window, "_NET_WM_STATE"),
          x_.RequestProperty(window, "WM_TRANSIENT_FOR"),
          x_.RequestProperty(window, "WM_CLASS"),
          x_.RequestProperty(window, "_NET_WM_WINDOW_TYPE"),
          RequestProcess(window)};
}

std::optional<WindowState> Ewmh::Collect(const Cookies& cookies) {
  const auto geometry = x_.Await<xcb_get_geometry_reply_t>(cookies.geometry);
  const auto position = x_.Await<xcb_translate_coordinates_reply_t>(cookies.position);
  const auto attributes = x_.Await<xcb_get_window_attributes_reply_t>(cookies.attributes);
  const Property name = x_.Await(cookies.name);
  const Property old_name = x_.Await(cookies.old_name);
  const Property flags = x_.Await(cookies.state);
  const Property owner = x_.Await(cookies.owner);
  const std::vector<std::string> class_names = Split(x_.Await(cookies.class_name).bytes, '\0');
  const Property types = x_.Await(cookies.type);
  WindowState state;
  state.process_id = AwaitProcess(cookies.window, cookies.process);
  if (!geometry || !position || !attributes) return std::nullopt;
  state.handle = cookies.window;
  state.title = TextOf(x_, name.type == XCB_NONE ? old_name : name);
  state.class_name = class_names[class_names.size() > 1 ? 1 : 0];
  state.process_name = ProcessName(state.process_id);
  state.owner = owner.FirstWord();
  state.kind = KindOf(x_, types, state.owner != 0);
  state.modal = flags.Has(x_.Atom("_NET_WM_STATE_MODAL"));
  state.bounds = {position->dst_x, position->dst_y, geometry->width, geometry->height};
  state.minimized = flags.Has(x_.Atom("_NET_WM_STATE_HIDDEN"));
  state.maximized = !state.minimized && flags.Has(x_.Atom("_NET_WM_STATE_MAXIMIZED_VERT")) &&
                    flags.Has(x_.Atom("_NET_WM_STATE_MAXIMIZED_HORZ"));
  state.visible = !state.minimized && attributes->map_state == XCB_MAP_STATE_VIEWABLE;
  return state;
}

// Ask the X server first, because _NET_WM_PID is optional and is wrong inside a sandbox.
std::optional<unsigned> Ewmh::RequestProcess(xcb_window_t window) {
  if (!x_.Has(xcb_res_id)) return std::nullopt;
  const xcb_res_client_id_spec_t spec = {window, XCB_RES_CLIENT_ID_MASK_LOCAL_CLIENT_PID};
  return xcb_res_query_client_ids(x_.get(), 1, &spec).sequence;
}

int Ewmh::AwaitProcess(xcb_window_t window, std::optional<unsigned> request) {
  if (request) {
    const auto reply =
        x_.Await<xcb_res_query_client_ids_reply_t>(xcb_res_query_client_ids_cookie_t{*request});
    if (reply != nullptr && reply->num_ids > 0) {
      const auto ids = xcb_res_query_client_ids_ids_iterator(reply.get());
      return static_cast<int>(*xcb_res_client_id_value_value(ids.data));
    }
  }
  return static_cast<int>(x_.Get(window, "_NET_WM_PID").FirstWord());
}

absl::StatusOr<std::vector<WindowState>> Ewmh::Windows() {
  const auto active_cookie = x_.RequestProperty(x_.root(), "_NET_ACTIVE_WINDOW");
  const std::vector<uint32_t> handles = x_.Get(x_.root(), "_NET_CLIENT_LIST_STACKING").Words();
  const xcb_window_t active = x_.Await(active_cookie).FirstWord();
  std::vector<Cookies> questions;
  questions.reserve(handles.size());
  for (const xcb_window_t handle : handles) questions.push_back(RequestProperties(handle));
  std::vector<WindowState> windows;
  for (const Cookies& cookies : questions) {
    std::optional<WindowState> state = Collect(cookies);
    if (!state) continue;
    state->focused = state->handle == active && !state->minimized;
    // A dialog for a whole program names the root or a hidden window as its owner.
    if (std::count(handles.begin(), handles.end(), state->owner) == 0) state->owner = 0;
    windows.push_back(*std::move(state));
  }
  PC_RETURN_IF_ERROR(x_.status());
  return windows;
}

xcb_window_t Ewmh::FrameOf(xcb_window_t window) {
  while (const auto tree = x_.Await<xcb_query_tree_reply_t>(xcb_query_tree(x_.get(), window))) {
    if (tree->parent == x_.root()) return window;
    window = tree->parent;
  }
  return XCB_NONE;
}

std::optional<TopWindow> Ewmh::AsPopup(xcb_window_t window) {
  const auto attributes =
      x_.Await<xcb_get_window_attributes_reply_t>(xcb_get_window_attributes(x_.get(), window));
  if (!attributes || attributes->map_state != XCB_MAP_STATE_VIEWABLE ||
      attributes->override_redirect == 0 || attributes->_class == XCB_WINDOW_CLASS_INPUT_ONLY) {
    return std::nullopt;
  }
  const auto box = x_.Await<xcb_get_geometry_reply_t>(xcb_get_geometry(x_.get(), window));
  if (!box) return std::nullopt;
  return TopWindow{window, true, ProcessOf(window), {box->x, box->y, box->width, box->height}};
}

absl::StatusOr<TopWindow> Ewmh::WindowAt(Point point) {
  const auto hit = x_.Await<xcb_translate_coordinates_reply_t>(
      xcb_translate_coordinates(x_.get(), x_.root(), x_.root(), static_cast<int16_t>(point.x),
                                static_cast<int16_t>(point.y)));
  PC_ASSIGN_OR_RETURN(const std::vector<WindowState> windows, Windows());
  if (!hit || hit->child == XCB_NONE) return TopWindow{};
  for (const WindowState& window : windows) {
    if (FrameOf(static_cast<xcb_window_t>(window.handle)) != hit->child) continue;
    return TopWindow{window.handle, false, window.process_id, window.bounds};
  }
  return AsPopup(hit->child).value_or(TopWindow{});
}

absl::StatusOr<std::vector<TopWindow>> Ewmh::Popups() {
  const auto tree = x_.Await<xcb_query_tree_reply_t>(xcb_query_tree(x_.get(), x_.root()));
  PC_RETURN_IF_ERROR(x_.status());
  std::vector<TopWindow> popups;
  for (int i = 0; tree != nullptr && i < tree->children_len; ++i) {
    if (auto popup = AsPopup(xcb_query_tree_children(tree.get())[i])) popups.push_back(*popup);
  }
  return popups;
}

absl::Status Ewmh::Request(xcb_window_t window, WindowCommand command) {
  constexpr uint32_t kIconic = 3;
  switch (command) {
    case WindowCommand::kActivate:
      x_.TellManager(window, "_NET_ACTIVE_WINDOW", {kFromPager, XCB_CURRENT_TIME});
      break;
    case WindowCommand::kMinimize:
      x_.TellManager(window, "WM_CHANGE_STATE", {kIconic});
      break;
    case WindowCommand::kMaximize:
    case WindowCommand::kUnmaximize:
      x_.TellManager(
          window, "_NET_WM_STATE",
          {command == WindowCommand::kMaximize ? 1U : 0U, x_.Atom("_NET_WM_STATE_MAXIMIZED_VERT"),
           x_.Atom("_NET_WM_STATE_MAXIMIZED_HORZ"), kFromPager});
      break;
    case WindowCommand::kClose:
      x_.TellManager(window, "_NET_CLOSE_WINDOW", {XCB_CURRENT_TIME, kFromPager});
      break;
  }
  return x_.status();
}

absl::Status Ewmh::RequestBounds(xcb_window_t window, const Rect& bounds) {
  constexpr uint32_t kAllFour = 0xF << 8;
  constexpr int kWidestBorder = 16;
  // With static gravity, the bounds apply to the window itself and not to its frame.
  const auto request = [&](int border) {
    x_.TellManager(
        window, "_NET_MOVERESIZE_WINDOW",
        {XCB_GRAVITY_STATIC | kAllFour | kFromPager << 12, static_cast<uint32_t>(bounds.x - border),
         static_cast<uint32_t>(bounds.y - border), static_cast<uint32_t>(bounds.width),
         static_cast<uint32_t>(bounds.height)});
  };
  request(0);
  // The position includes the window's own border, which xterm and other Xt programs have. The
  // window manager has removed that border, so only the new position shows its width.
  if (!AwaitManager(Deadline(Millis(2000)))) return x_.status();
  if (const std::optional<WindowState> state = Collect(RequestProperties(window))) {
    const int border = state->bounds.x - bounds.x;
    if (border > 0 && border <= kWidestBorder && state->bounds.y - bounds.y == border)
      request(border);
  }
  return x_.status();
}

// The window manager handles messages in order, so its reply to a harmless request shows that it is
// done. The request is repeated because Openbox can miss requests while it is starting.
bool Ewmh::AwaitManager(const Deadline& deadline) {
  if (!x_.Get(x_.root(), "_NET_SUPPORTED").Has(x_.Atom("_NET_REQUEST_FRAME_EXTENTS"))) {
    return x_.status().ok();
  }
  // Use a new window each time, so that a late reply to an earlier request is ignored.
  xcb_destroy_window(x_.get(), std::exchange(probe_, x_.MakeWindow()));
  const auto is_answer = [this](const xcb_generic_event_t& event) {
    const auto* change = As<xcb_property_notify_event_t>(event, XCB_PROPERTY_NOTIFY);
    return change != nullptr && change->window == probe_;
  };
  do {
    x_.TellManager(probe_, "_NET_REQUEST_FRAME_EXTENTS", {});
    if (x_.AwaitEvent(is_answer, deadline.AtMost(Millis(20)))) return true;
  } while (!deadline.expired() && x_.status().ok());
  return false;
}

// A sleeping program may only be waiting for the server. So both must sleep at the same time.
// The limits are for a program that never rests.
absl::Status Ewmh::AwaitIdleProcess(int process_id, const Deadline& deadline) {
  constexpr Millis kLongestWork{250};
  const Deadline wait_limit = deadline.AtMost(Millis(2000));
  const int server = ProcessOf(x_.root());
  const std::chrono::nanoseconds at_start = CpuTimeOf(process_id);
  while (!wait_limit.expired() && x_.status().ok()) {
    const std::chrono::nanoseconds before = CpuTimeOf(process_id);
    if (before - at_start > kLongestWork) break;
    if (!IsBusy(process_id) && !IsBusy(server) && !IsBusy(process_id) &&
        CpuTimeOf(process_id) == before)
      break;
    std::this_thread::sleep_for(Millis(1));
  }
  return x_.status();
}

absl::Status Ewmh::Ping(xcb_window_t window, const Deadline& deadline) {
  const xcb_atom_t ping = x_.Atom("_NET_WM_PING");
  if (!x_.Get(window, "WM_PROTOCOLS").Has(ping))
    return AwaitIdleProcess(ProcessOf(window), deadline);
  // Put the serial in an unused field. Some toolkits read the timestamp as the server's time.
  const uint32_t mark = ++serial_;
  x_.TellWindow(window, "WM_PROTOCOLS", {ping, XCB_CURRENT_TIME, window, mark});
  bool answered = false;
  const auto ends_wait = [&](const xcb_generic_event_t& event) {
    const auto* message = As<xcb_client_message_event_t>(event, XCB_CLIENT_MESSAGE);
    answered = message != nullptr && message->data.data32[0] == ping &&
               message->data.data32[2] == window &&
               (message->data.data32[3] == mark || message->data.data32[3] == 0);
    return answered || As<xcb_destroy_notify_event_t>(event, XCB_DESTROY_NOTIFY) != nullptr ||
           As<xcb_property_notify_event_t>(event, XCB_PROPERTY_NOTIFY) != nullptr;
  };
  while (x_.Get(x_.root(), "_NET_CLIENT_LIST_STACKING").Has(window)) {
    const bool last = deadline.expired();
    x_.AwaitEvent(ends_wait, deadline.AtMost(Millis(100)));
    if (answered) break;
    if (!last) continue;
    return NotResponding(ProcessOf(window), deadline);
  }
  return x_.status();
}

// X has no request that tells about a grab, but it refuses a second one.
bool Ewmh::PopupGrabsKeys() {
  if (Popups().value_or(std::vector<TopWindow>()).empty()) return false;
  const auto grab = x_.Await<xcb_grab_keyboard_reply_t>(xcb_grab_keyboard(
      x_.get(), 1, x_.root(), XCB_CURRENT_TIME, XCB_GRAB_MODE_ASYNC, XCB_GRAB_MODE_ASYNC));
  if (grab != nullptr && grab->status == XCB_GRAB_STATUS_ALREADY_GRABBED) return true;
  xcb_ungrab_keyboard(x_.get(), XCB_CURRENT_TIME);
  return false;
}

bool Ewmh::HasTitleBar(xcb_window_t window) {
  const std::vector<uint32_t> sides = x_.Get(window, "_NET_FRAME_EXTENTS").Words();
  return sides.size() != 4 || sides[2] > sides[3];  // The top against the bottom.
}

// A program may wait for events in its menus, and start its loop later.
bool Ewmh::RunsFrameLoop(xcb_window_t window) {
  constexpr Millis kLongestTrust{3000};
  if (window != frame_loop_.window ||
      (!frame_loop_.runs && Clock::now() - frame_loop_.asked > kLongestTrust))
    frame_loop_ = {window, WakesUpByItself(ProcessOf(window)), Clock::now()};
  return frame_loop_.runs;
}

// Such a program empties its queue of events once in each frame, and answers pings as it does so.
// The pause keeps the second ping out of the same round. The least time is for a program that reads
// its events more often than it looks at the state of the keys.
absl::Status Ewmh::AwaitNextFrame(xcb_window_t window, const Deadline& deadline) {
  const bool answers = x_.Get(window, "WM_PROTOCOLS").Has(x_.Atom("_NET_WM_PING"));
  const Clock::time_point soonest = Clock::now() + Millis(answers ? 40 : 110);
  AwaitManager(deadline);
  if (answers) PC_RETURN_IF_ERROR(Ping(window, deadline));
  std::this_thread::sleep_until(std::max(soonest, Clock::now() + Millis(4)));
  return answers ? Ping(window, deadline) : x_.status();
}

absl::Status Ewmh::AwaitProgram(xcb_window_t window, const Deadline& deadline) {
  if (window == XCB_NONE) window = x_.Get(x_.root(), "_NET_ACTIVE_WINDOW").FirstWord();
  if (!AwaitManager(deadline.AtLeast(Millis(5000)))) {
    PC_RETURN_IF_ERROR(x_.status());
    return Error(ErrorCode::kDisplayLost, "The window manager has died or stopped answering.");
  }
  if (window == XCB_NONE) return absl::OkStatus();
  // Qt answers a ping when it reads it, and handles the input that it has read only after that.
  PC_RETURN_IF_ERROR(Ping(window, deadline));
  return Ping(window, deadline.AtLeast(kMinimumTimeout));
}

}  // namespace panecheck::internal::x11
