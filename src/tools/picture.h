// Scales images down and encodes them as JPEG, for sending to a model.
#ifndef PANECHECK_SRC_TOOLS_PICTURE_H_
#define PANECHECK_SRC_TOOLS_PICTURE_H_

#include <string>

#include "panecheck/pixels.h"

namespace panecheck::internal::tools {

// Averages the source pixels under each new pixel, so thin lines stay visible. Drops alpha.
Image ScaledDown(const Image& image, Size size);

// `quality` is from 1 to 100. Empty if the picture is too large for the format.
std::string EncodeJpeg(const Image& image, int quality);

}  // namespace panecheck::internal::tools

#endif  // PANECHECK_SRC_TOOLS_PICTURE_H_
