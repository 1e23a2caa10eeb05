// Reading the text in a picture, for interfaces that have no element tree.
#ifndef PANECHECK_OCR_H_
#define PANECHECK_OCR_H_

#include <string>

#include "panecheck/actions.h"
#include "panecheck/pixels.h"

namespace panecheck {

struct ReadTextOptions {
  std::string language = "eng";  // As Tesseract names it, such as "deu" or "eng+fra".
};

// The text in a picture, line by line. It needs the program `tesseract`, and can misread.
//
//   EXPECT_EVENTUALLY(pc::ReadText(game.Capture()), HasSubstr("Score 120"));
Reading<std::string> ReadText(const Image& image, const ReadTextOptions& options = {},
                              SourceLocation where = Here());

}  // namespace panecheck

#endif  // PANECHECK_OCR_H_
