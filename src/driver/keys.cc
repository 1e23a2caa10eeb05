#include "src/driver/keys.h"

#include <algorithm>
#include <map>

#include "src/base/system.h"
#include "src/base/text.h"

namespace panecheck::internal {
namespace {

struct KeyRow {
  const char* spellings;  // In lower case, separated by spaces.
  const char* key;        // An X11 name, or one character.
};

// NOLINTNEXTLINE(modernize-avoid-c-arrays)
constexpr KeyRow kRows[] = {
    {"ctrl control", "Control_L"},
    {"shift", "Shift_L"},
    {"alt option", "Alt_L"},
    {"win super meta cmd", "Super_L"},
    {"enter return", "Return"},
    {"tab", "Tab"},
    {"escape esc", "Escape"},
    {"backspace", "BackSpace"},
    {"delete del", "Delete"},
    {"insert ins", "Insert"},
    {"home", "Home"},
    {"end", "End"},
    {"pageup pgup", "Prior"},
    {"pagedown pgdn", "Next"},
    {"up arrowup", "Up"},
    {"down arrowdown", "Down"},
    {"left arrowleft", "Left"},
    {"right arrowright", "Right"},
    {"menu contextmenu apps", "Menu"},
    {"capslock", "Caps_Lock"},
    {"numlock", "Num_Lock"},
    {"scrolllock", "Scroll_Lock"},
    {"printscreen print", "Print"},
    {"pause", "Pause"},
    {"numpadenter", "KP_Enter"},
    {"numpadadd", "KP_Add"},
    {"numpadsubtract", "KP_Subtract"},
    {"numpadmultiply", "KP_Multiply"},
    {"numpaddivide", "KP_Divide"},
    {"numpaddecimal", "KP_Decimal"},
    {"volumeup", "XF86AudioRaiseVolume"},
    {"volumedown", "XF86AudioLowerVolume"},
    {"volumemute", "XF86AudioMute"},
    {"mediaplaypause", "XF86AudioPlay"},
    {"mediastop", "XF86AudioStop"},
    {"medianexttrack", "XF86AudioNext"},
    {"mediaprevtrack", "XF86AudioPrev"},
    {"space", " "},
    {"plus", "+"},
    {"minus", "-"},
    {"comma", ","},
    {"period", "."},
    {"slash", "/"},
    {"backslash", "\\"},
    {"semicolon", ";"},
    {"equals equal", "="},
    {"quote", "'"},
    {"backquote", "`"},
    {"bracketleft", "["},
    {"bracketright", "]"},
};

const std::map<std::string, KeyId>& KeysBySpelling() {
  static const auto* const kKeys = [] {
    auto* keys = new std::map<std::string, KeyId>;
    for (const KeyRow& row : kRows) {
      const KeyId key =
          row.key[1] == '\0' ? KeyId{static_cast<char32_t>(row.key[0]), ""} : KeyId{0, row.key};
      for (const std::string& spelling : Split(row.spellings, ' ')) (*keys)[spelling] = key;
    }
    for (int i = 1; i <= 24; ++i) (*keys)[Cat("f", i)] = {0, Cat("F", i)};
    for (int i = 0; i <= 9; ++i) (*keys)[Cat("numpad", i)] = {0, Cat("KP_", i)};
    return keys;
  }();
  return *kKeys;
}

bool IsControl(char32_t c) { return c < 0x20 || (c >= 0x7F && c < 0xA0); }

absl::StatusOr<KeyId> ParseKey(const std::string& word, std::string_view chord, bool alone) {
  std::string spelling = AsciiLower(word);
  const auto is_filler = [](char c) { return c == ' ' || c == '_'; };
  if (word.size() > 1 && word.find_first_not_of(" _") != std::string::npos) {
    spelling.erase(std::remove_if(spelling.begin(), spelling.end(), is_filler), spelling.end());
  }
  const std::u32string letters = DecodeUtf8(alone ? word : spelling).value_or(U"");
  if (letters.size() == 1 && !IsControl(letters[0])) return KeyId{letters[0], ""};
  const auto& keys = KeysBySpelling();
  if (const auto found = keys.find(spelling); found != keys.end()) return found->second;

  const auto nearest = std::min_element(keys.begin(), keys.end(), [&](auto& a, auto& b) {
    return EditDistance(spelling, a.first) < EditDistance(spelling, b.first);
  });
  const bool close = spelling.size() > 2 && word.find('-') == std::string::npos &&
                     EditDistance(spelling, nearest->first) <= 2;
  return Invalid(
      Cat("There is no key ", Quote(word), alone ? "" : " in " + Quote(chord), "."),
      close ? Hint(Hint::kDidYouMean, nearest->first)
            : Hint(Hint::kCppOnly,
                   R"(Write a chord like "Ctrl+Shift+S" or "Enter", and use Type for text.)"));
}

}  // namespace

absl::StatusOr<std::vector<KeyId>> ParseChord(std::string_view chord) {
  std::vector<std::string> words = Split(chord, '+');
  if (chord == "+" || EndsWith(chord, "++")) {
    words.pop_back();
    words.back() = "+";
  }
  std::vector<KeyId> keys;
  for (const std::string& word : words) {
    PC_ASSIGN_OR_RETURN(KeyId key, ParseKey(word, chord, words.size() == 1));
    keys.push_back(std::move(key));
  }
  return keys;
}

std::string SpellingOf(const KeyId& key) {
  for (const KeyRow& row : kRows) {
    if (key.name == row.key) return Split(row.spellings, ' ')[0];
  }
  return key.name.empty() ? EncodeUtf8({&key.character, 1})
                          : ReplaceAll(AsciiLower(key.name), "kp_", "numpad");
}

// Windows' classic edit control has no Ctrl+A.
std::vector<const char*> ChordsToClear() {
  if (kOnWindows) return {"Ctrl+End", "Ctrl+Shift+Home", "Backspace"};
  return {"Ctrl+A", "Backspace"};
}

absl::StatusOr<std::vector<KeyId>> KeysForText(std::string_view text) {
  size_t bad = 0;
  const std::optional<std::u32string> characters = DecodeUtf8(text, &bad);
  if (!characters) {
    return Invalid(Cat("The text is not UTF-8 at byte ", bad, "."));
  }
  std::vector<KeyId> keys;
  for (size_t i = 0; i < characters->size(); ++i) {
    const char32_t c = (*characters)[i];
    if (c == '\r' && (*characters)[i + 1] == '\n') continue;
    if (c == '\n' || c == '\r' || c == '\t') {
      keys.push_back({0, c == '\t' ? "Tab" : "Return"});
    } else if (IsControl(c)) {
      return Invalid(Cat("Character ", i + 1, " of the text is a control character."),
                     {Hint::kCppOnly, R"(Use Press for keys such as "Backspace" and "Escape".)"});
    } else {
      keys.push_back({c, ""});
    }
  }
  return keys;
}

}  // namespace panecheck::internal
