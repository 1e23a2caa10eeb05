#include "panecheck/ocr.h"

#include "matchers/core/perform.h"
#include "src/image/ocr.h"

namespace panecheck {

Reading<std::string> ReadText(const Image& image, const ReadTextOptions& options,
                              SourceLocation where) {
  return internal::Read(
      "ReadText", where, {}, [&](const internal::Deadline&) -> absl::StatusOr<std::string> {
        PC_ASSIGN_OR_RETURN(const auto lines, internal::Recognize(image, options.language));
        return internal::TextOf(lines);
      });
}

}  // namespace panecheck
