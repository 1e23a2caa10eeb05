#ifndef PANECHECK_AREA_H_
#define PANECHECK_AREA_H_

#include <memory>

#include "panecheck/actions.h"
#include "panecheck/pixels.h"
#include "panecheck/screen.h"

namespace panecheck {

struct CaptureOptions {
  bool include_pointer = false;
  Timeout timeout = std::nullopt;
};

// What can be captured: the screen, a monitor, a page's viewport, or a region of any of these or of
// a window. It is a target for EXPECT_SCREEN_MATCHES.
class Area {
 public:
  // What it shows now, once the last action has been painted. Empty if that fails.
  Image Capture(CaptureOptions options = {}, SourceLocation where = Here()) const;

  operator internal::ScreenTarget() const {  // NOLINT(google-explicit-constructor)
    return internal::ScreenTarget(impl_);
  }

 private:
  friend struct internal::Access;
  explicit Area(std::shared_ptr<internal::FrameSource> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::FrameSource> impl_;
};

}  // namespace panecheck

#endif  // PANECHECK_AREA_H_
