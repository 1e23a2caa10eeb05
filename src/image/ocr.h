// Reads the text in a picture with the program `tesseract`, which is looked for only when needed.
#ifndef PANECHECK_SRC_IMAGE_OCR_H_
#define PANECHECK_SRC_IMAGE_OCR_H_

#include <string>
#include <vector>

#include "panecheck/pixels.h"
#include "src/base/error.h"

namespace panecheck::internal {

struct Word {
  std::string text;
  Rect box;
};

using TextLine = std::vector<Word>;

// Returns the lines from top to bottom, with the words of each line from left to right.
absl::StatusOr<std::vector<TextLine>> Recognize(const Image& image, const std::string& language);

std::string TextOf(const std::vector<TextLine>& lines);

// The boxes of the runs of whole words that spell `text`. Spaces do not matter, and neither does
// punctuation round a run.
std::vector<Rect> FindWords(const std::vector<TextLine>& lines, std::string_view text);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_IMAGE_OCR_H_
