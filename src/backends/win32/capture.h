// Pictures of the screen and of windows.

#ifndef PANECHECK_SRC_BACKENDS_WIN32_CAPTURE_H_
#define PANECHECK_SRC_BACKENDS_WIN32_CAPTURE_H_

#include "panecheck/pixels.h"
#include "src/base/error.h"
#include "src/base/win32/api.h"

namespace panecheck::internal::win32 {

absl::StatusOr<Image> CopyScreen(const Rect& rect);

// Captures the area that BoundsOf returns. If the window does not draw itself on request, it is
// raised for a moment and copied from the screen.
absl::StatusOr<Image> CopyWindow(HWND window);

absl::Status AddPointer(Image& image, Point origin);

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_WIN32_CAPTURE_H_
