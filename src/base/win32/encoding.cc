#include <cstring>

#include "src/base/text.h"
#include "src/base/win32/api.h"

namespace panecheck::internal {

// A wide string is UTF-16LE on Windows.
std::string ToUtf8(std::string_view bytes, const char* encoding) {
  const std::string_view from = encoding;
  std::wstring wide;
  if (from == "LATIN1") {
    for (const char byte : bytes) wide += static_cast<unsigned char>(byte);
    return win32::Narrow(wide);
  }
  wide.resize(bytes.size() / 2);
  std::memcpy(wide.data(), bytes.data(), wide.size() * 2);
  if (from == "UTF-16BE") {
    for (wchar_t& unit : wide) unit = _byteswap_ushort(unit);
  }
  return win32::Narrow(wide) + std::string(bytes.size() % 2, '\0');
}

}  // namespace panecheck::internal
