#ifndef PANECHECK_SRC_BACKENDS_X11_CAPTURE_H_
#define PANECHECK_SRC_BACKENDS_X11_CAPTURE_H_

#include <memory>
#include <vector>

#include "panecheck/pixels.h"
#include "src/backends/x11/connection.h"

namespace panecheck::internal::x11 {

// Captures in the root window's coordinates. An image is a view of the shared memory that the
// server wrote it into, which is used again once the image is gone. After each capture, the next
// change to what it showed raises one event.
class Capturer {
 public:
  explicit Capturer(Connection& x);

  // Has the server keep every window's pixels apart, so that covering one loses none.
  void KeepAllWindows();

  absl::StatusOr<Image> CaptureScreen(const Rect& rect);
  absl::StatusOr<Image> CaptureWindow(xcb_window_t window, xcb_window_t frame);
  absl::Status DrawPointer(Image& image, Point origin);

 private:
  struct Segment;

  void Watch(xcb_window_t window);
  std::shared_ptr<Segment> FreeSegment(size_t size);
  absl::StatusOr<Image> Read(xcb_drawable_t drawable, const Rect& rect);

  Connection& x_;
  bool shared_memory_;
  bool keeps_all_ = false;
  std::vector<std::shared_ptr<Segment>> segments_;
  xcb_window_t watched_ = XCB_NONE;
  xcb_window_t redirected_ = XCB_NONE;
  uint32_t damage_ = XCB_NONE;
};

}  // namespace panecheck::internal::x11

#endif  // PANECHECK_SRC_BACKENDS_X11_CAPTURE_H_
