// What was typed as a secret, which reads as dots wherever an element shows it.

#ifndef PANECHECK_SRC_UI_TYPED_SECRETS_H_
#define PANECHECK_SRC_UI_TYPED_SECRETS_H_

#include <set>
#include <string>
#include <string_view>

#include "panecheck/element.h"
#include "src/base/text.h"

namespace panecheck::internal {

class TypedSecrets {
 public:
  void Keep(std::string_view text) {
    // A tab or a line end is a key that leaves the field.
    for (std::string& part : Split(ReplaceAll(std::string(text), "\t", "\n"), '\n')) {
      if (!part.empty()) secrets_.insert(std::move(part));
    }
  }

  // One of fewer than four bytes counts only where it is the whole text: it would garble all
  // others.
  std::string Dotted(std::string text) const {
    for (const std::string& secret : secrets_) {
      if (secret.size() < 4 ? text != secret : text.find(secret) == std::string::npos) continue;
      text = ReplaceAll(std::move(text), secret, Dots(DecodeUtf8(secret).value_or(U"").size()));
    }
    return text;
  }

  void Conceal(ElementState& state) const {
    for (std::string* text : {&state.name, &state.text, &state.description, &state.label})
      *text = Dotted(std::move(*text));
  }

 private:
  std::set<std::string> secrets_;
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_UI_TYPED_SECRETS_H_
