// Key names and chords.
#ifndef PANECHECK_SRC_DRIVER_KEYS_H_
#define PANECHECK_SRC_DRIVER_KEYS_H_

#include <string>
#include <string_view>
#include <vector>

#include "src/base/error.h"

namespace panecheck::internal {

// Either a character, or a key that has only a name.
struct KeyId {
  char32_t character = 0;
  std::string name;  // As X11 spells it: "Return", "Control_L", "F5".

  bool operator==(const KeyId& other) const {
    return character == other.character && name == other.name;
  }
};

// "Ctrl+Shift+S", "Enter", "Ctrl++": the keys in the order in which they go down. Letter case does
// not matter, except for a letter on its own.
absl::StatusOr<std::vector<KeyId>> ParseChord(std::string_view chord);

// Returns the key's name in the form that ParseChord accepts.
std::string SpellingOf(const KeyId& key);

// The chords that empty a text field.
std::vector<const char*> ChordsToClear();

// Returns the keys that type `text`. Any line ending becomes Enter. Fails on invalid UTF-8 and on
// control characters other than line endings and tabs. The error does not quote the text.
absl::StatusOr<std::vector<KeyId>> KeysForText(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_KEYS_H_
