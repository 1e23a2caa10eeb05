#include <iconv.h>

#include "src/base/text.h"

namespace panecheck::internal {

std::string ToUtf8(std::string_view bytes, const char* encoding) {
  std::string input(bytes);
  std::string output(2 * input.size() + 1, '\0');
  char* from = input.data();
  char* to = output.data();
  size_t unread = input.size();
  size_t room = output.size() - 1;
  iconv_t converter = iconv_open("UTF-8", encoding);
  iconv(converter, &from, &unread, &to, &room);
  iconv_close(converter);
  output.resize(output.size() - room - (unread == 0 ? 1 : 0));
  return output;
}

}  // namespace panecheck::internal
