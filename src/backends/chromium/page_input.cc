#include "src/backends/chromium/page_input.h"

#include "src/base/text.h"
#include "src/driver/keys.h"

namespace panecheck::internal {
namespace {

constexpr int kShiftBit = 8;
constexpr int kStepsOfADrag = 5;
constexpr int kPixelsPerNotch = 120;

// A key's UI Events names and its Windows virtual key code. The browser edits text by the latter.
struct WebKey {
  std::string key;
  std::string code;
  int virtual_key = 0;
  int modifier = 0;  // The modifier bit, or 0 if the key is not a modifier.
  std::string text = {};
  bool shifted = false;
};

struct NamedKey {
  std::string_view name;  // The same as KeyId::name.
  const char* key;
  const char* code;
  int virtual_key;
  int modifier = 0;
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr NamedKey kNamedKeys[] = {
    {"Alt_L", "Alt", "AltLeft", 18, 1},
    {"Control_L", "Control", "ControlLeft", 17, 2},
    {"Super_L", "Meta", "MetaLeft", 91, 4},
    {"Shift_L", "Shift", "ShiftLeft", 16, kShiftBit},
    {"Return", "Enter", "Enter", 13},
    {"KP_Enter", "Enter", "NumpadEnter", 13},
    {"Tab", "Tab", "Tab", 9},
    {"Escape", "Escape", "Escape", 27},
    {"BackSpace", "Backspace", "Backspace", 8},
    {"Delete", "Delete", "Delete", 46},
    {"Insert", "Insert", "Insert", 45},
    {"Home", "Home", "Home", 36},
    {"End", "End", "End", 35},
    {"Prior", "PageUp", "PageUp", 33},
    {"Next", "PageDown", "PageDown", 34},
    {"Left", "ArrowLeft", "ArrowLeft", 37},
    {"Up", "ArrowUp", "ArrowUp", 38},
    {"Right", "ArrowRight", "ArrowRight", 39},
    {"Down", "ArrowDown", "ArrowDown", 40},
    {"Menu", "ContextMenu", "ContextMenu", 93},
    {"Caps_Lock", "CapsLock", "CapsLock", 20},
    {"Num_Lock", "NumLock", "NumLock", 144},
    {"Scroll_Lock", "ScrollLock", "ScrollLock", 145},
    {"Print", "PrintScreen", "PrintScreen", 44},
    {"Pause", "Pause", "Pause", 19},
    {"KP_Multiply", "*", "NumpadMultiply", 106},
    {"KP_Add", "+", "NumpadAdd", 107},
    {"KP_Subtract", "-", "NumpadSubtract", 109},
    {"KP_Decimal", ".", "NumpadDecimal", 110},
    {"KP_Divide", "/", "NumpadDivide", 111},
    {"XF86AudioMute", "AudioVolumeMute", "AudioVolumeMute", 173},
    {"XF86AudioLowerVolume", "AudioVolumeDown", "AudioVolumeDown", 174},
    {"XF86AudioRaiseVolume", "AudioVolumeUp", "AudioVolumeUp", 175},
    {"XF86AudioNext", "MediaTrackNext", "MediaTrackNext", 176},
    {"XF86AudioPrev", "MediaTrackPrevious", "MediaTrackPrevious", 177},
    {"XF86AudioStop", "MediaStop", "MediaStop", 178},
    {"XF86AudioPlay", "MediaPlayPause", "MediaPlayPause", 179}};

// The keys of a US keyboard beside its letters and digits, with what they type without and with
// Shift. NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr NamedKey kSignKeys[] = {
    {"  ", "", "Space", 32},       {";:", "", "Semicolon", 186},    {"=+", "", "Equal", 187},
    {",<", "", "Comma", 188},      {"-_", "", "Minus", 189},        {".>", "", "Period", 190},
    {"/?", "", "Slash", 191},      {"`~", "", "Backquote", 192},    {"[{", "", "BracketLeft", 219},
    {"\\|", "", "Backslash", 220}, {"]}", "", "BracketRight", 221}, {"'\"", "", "Quote", 222}};

WebKey KeyOfCharacter(char32_t character, bool shift_is_held) {
  const auto on_key = [&](std::string_view both, std::string code, int virtual_key) {
    const bool shifted = shift_is_held || character != static_cast<char32_t>(both[0]);
    const std::string text(1, both[shifted ? 1 : 0]);
    return WebKey{text, std::move(code), virtual_key, 0, text, shifted};
  };
  const char c = character < 0x80 ? static_cast<char>(character) : '\0';
  if (std::isalpha(c) != 0) {
    const auto upper = static_cast<char>(std::toupper(c));
    return on_key(Cat(static_cast<char>(std::tolower(c)), upper), Cat("Key", upper), upper);
  }
  for (char digit = '0'; digit <= '9'; ++digit) {
    const char sign = ")!@#$%^&*("[digit - '0'];
    if (c == digit || c == sign) return on_key(Cat(digit, sign), Cat("Digit", digit), digit);
  }
  for (const NamedKey& key : kSignKeys) {
    if (c == key.name[0] || c == key.name[1]) return on_key(key.name, key.code, key.virtual_key);
  }
  const std::string text = EncodeUtf8({&character, 1});
  return {text, "", 0, 0, text};
}

WebKey KeyFor(const KeyId& id, int modifiers) {
  if (id.name.empty()) return KeyOfCharacter(id.character, (modifiers & kShiftBit) != 0);
  for (const NamedKey& key : kNamedKeys) {
    if (key.name != id.name) continue;
    const std::string text = key.virtual_key == 13 ? "\r" : key.key[1] == '\0' ? key.key : "";
    return {key.key, key.code, key.virtual_key, key.modifier, text};
  }
  if (id.name[0] == 'F') return {id.name, id.name, 111 + std::atoi(&id.name[1])};
  const std::string digit(1, id.name.back());
  return {digit, "Numpad" + digit, 96 + (digit[0] - '0'), 0, digit};
}

// Sends events one after the other, and waits for each, since any may move the focus.
class Events {
 public:
  Events(Tab& tab, const Deadline& deadline) : tab_(tab), deadline_(deadline) {
    tab.log().NoteInput();
  }

  absl::Status Hold(const std::vector<KeyId>& keys) {
    for (const KeyId& id : keys) {
      const WebKey& key = held_.emplace_back(KeyFor(id, modifiers_));
      modifiers_ |= key.modifier;
      const bool types = !key.text.empty() && (modifiers_ & ~kShiftBit) == 0;
      Json event = KeyEvent(types ? "keyDown" : "rawKeyDown", key);
      if (types) event["text"] = event["unmodifiedText"] = key.text;
      PC_RETURN_IF_ERROR(Send("Input.dispatchKeyEvent", std::move(event)));
    }
    return absl::OkStatus();
  }

  absl::Status Release() {
    for (; !held_.empty(); held_.pop_back()) {
      modifiers_ &= ~held_.back().modifier;
      PC_RETURN_IF_ERROR(Send("Input.dispatchKeyEvent", KeyEvent("keyUp", held_.back())));
    }
    return absl::OkStatus();
  }

  absl::Status Mouse(const char* type, CssPoint spot, Json event = Json::object()) {
    event.update({{"type", type}, {"x", spot.x}, {"y", spot.y}, {"modifiers", modifiers_}});
    return Send("Input.dispatchMouseEvent", std::move(event));
  }

 private:
  Json KeyEvent(const char* type, const WebKey& key) const {
    return {{"type", type},
            {"key", key.key},
            {"code", key.code},
            {"windowsVirtualKeyCode", key.virtual_key},
            {"isKeypad", StartsWith(key.code, "Numpad")},
            {"modifiers", modifiers_ | (key.shifted ? kShiftBit : 0)}};
  }

  absl::Status Send(const char* method, Json event) {
    const absl::Status sent = tab_.Call(method, std::move(event), deadline_).status();
    // If the event caused a navigation, or made a popup close itself, then it was delivered.
    const bool has_closed = CodeOf(sent) == ErrorCode::kInvalidWindowHandle && was_open_;
    return CodeOf(sent) == ErrorCode::kElementNotReady || has_closed ? absl::OkStatus() : sent;
  }

  Tab& tab_;
  const Deadline& deadline_;
  const bool was_open_ = tab_.is_open();
  std::vector<WebKey> held_;
  int modifiers_ = 0;
};

}  // namespace

absl::Status TypeOnPage(Tab& tab, std::string_view text, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const std::vector<KeyId> keys, KeysForText(text));
  Events events(tab, deadline);
  for (const KeyId& key : keys) {
    PC_RETURN_IF_ERROR(events.Hold({key}));
    PC_RETURN_IF_ERROR(events.Release());
  }
  return absl::OkStatus();
}

absl::Status PressOnPage(Tab& tab, std::string_view chord, const Deadline& deadline) {
  PC_ASSIGN_OR_RETURN(const std::vector<KeyId> keys, ParseChord(chord));
  Events events(tab, deadline);
  PC_RETURN_IF_ERROR(events.Hold(keys));
  return events.Release();
}

absl::Status MoveOnPage(Tab& tab, CssPoint spot, const Deadline& deadline) {
  return Events(tab, deadline).Mouse("mouseMoved", spot);
}

absl::Status ClickOnPage(Tab& tab, const std::vector<CssPoint>& path, const Gesture& gesture,
                         const Deadline& deadline) {
  constexpr std::array<std::pair<const char*, int>, 3> kButtons = {
      {{"left", 1}, {"middle", 4}, {"right", 2}}};
  const auto [button, bit] = kButtons.at(static_cast<size_t>(gesture.button));
  Events events(tab, deadline);
  if (!gesture.modifiers.empty()) {
    PC_ASSIGN_OR_RETURN(const std::vector<KeyId> keys, ParseChord(gesture.modifiers));
    PC_RETURN_IF_ERROR(events.Hold(keys));
  }
  for (int click = 1; click <= gesture.clicks; ++click) {
    PC_RETURN_IF_ERROR(events.Mouse("mousePressed", path[0],
                                    {{"button", button}, {"buttons", bit}, {"clickCount", click}}));
    for (size_t i = 1; i < path.size(); ++i) {
      for (int step = 1; step <= kStepsOfADrag; ++step) {
        const double share = static_cast<double>(step) / kStepsOfADrag;
        const CssPoint spot = {path[i - 1].x + share * (path[i].x - path[i - 1].x),
                               path[i - 1].y + share * (path[i].y - path[i - 1].y)};
        PC_RETURN_IF_ERROR(
            events.Mouse("mouseMoved", spot, {{"button", button}, {"buttons", bit}}));
      }
    }
    PC_RETURN_IF_ERROR(
        events.Mouse("mouseReleased", path.back(), {{"button", button}, {"clickCount", click}}));
  }
  return events.Release();
}

absl::Status TurnWheelOnPage(Tab& tab, CssPoint spot, Point notches, const Deadline& deadline) {
  return Events(tab, deadline)
      .Mouse("mouseWheel", spot,
             {{"deltaX", notches.x * kPixelsPerNotch}, {"deltaY", notches.y * kPixelsPerNotch}});
}

}  // namespace panecheck::internal
