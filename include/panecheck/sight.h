// Finding things in a picture, for interfaces that have no element tree.
#ifndef PANECHECK_SIGHT_H_
#define PANECHECK_SIGHT_H_

#include <string>
#include <vector>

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

struct FindImageOptions {
  int tolerance = 8;  // How far any channel of any pixel may be off.
};

// Where `picture` appears in `image`, in reading order and without overlaps: at most 1000 places.
// The pixels of `picture` that are not opaque match anything.
std::vector<Rect> FindImage(const Image& image, const Image& picture,
                            FindImageOptions options = {});

}  // namespace panecheck

#endif  // PANECHECK_SIGHT_H_
