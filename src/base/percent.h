
#ifndef PANECHECK_SRC_BASE_PERCENT_H_
#define PANECHECK_SRC_BASE_PERCENT_H_

#include <string>
#include <string_view>

namespace panecheck::internal {

// Percent-encodes `text`, except for ASCII letters, digits and the characters in `plain`.
inline std::string PercentEncode(std::string_view text, std::string_view plain = "-_.") {
  constexpr std::string_view kDigits = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    const bool letter = (byte | 0x20) >= 'a' && (byte | 0x20) <= 'z';
    if (letter || (c >= '0' && c <= '9') || plain.find(c) != std::string_view::npos) {
      encoded += c;
    } else {
      encoded += {'%', kDigits[byte >> 4], kDigits[byte & 15]};
    }
  }
  return encoded;
}

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_BASE_PERCENT_H_
