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

// As ParseChord takes it.
std::string SpellingOf(const KeyId& key);

// The chords that empty a text field.
std::vector<const char*> ChordsToClear();

// The keys that type `text`. Any line end is Enter. Text that is not UTF-8 or has other control
// characters than those and the tab is refused, without being quoted.
absl::StatusOr<std::vector<KeyId>> KeysForText(std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_KEYS_H_
