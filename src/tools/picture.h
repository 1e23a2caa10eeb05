// Pictures for a model: smaller, and as JPEG.
#ifndef PANECHECK_SRC_TOOLS_PICTURE_H_
#define PANECHECK_SRC_TOOLS_PICTURE_H_

#include <string>

#include "panecheck/pixels.h"

namespace panecheck::internal::tools {

// Each new pixel is the mean of those that it covers, so that thin lines stay. Alpha is dropped.
Image ScaledDown(const Image& image, Size size);

// `quality` is from 1 to 100. Empty if the picture is too large for the format.
std::string EncodeJpeg(const Image& image, int quality);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_PICTURE_H_
