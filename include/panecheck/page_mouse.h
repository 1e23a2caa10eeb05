// The mouse on a web page.
#ifndef PANECHECK_PAGE_MOUSE_H_
#define PANECHECK_PAGE_MOUSE_H_

#include <memory>
#include <vector>

#include "panecheck/input.h"

namespace panecheck {

namespace internal {

class PageSurface;

}  // namespace internal

// Points are in real pixels from the top left corner of the whole page, as in Locator::Bounds().
// The page is scrolled to them first.
class PageMouse {
 public:
  void MoveTo(Point point, WaitOptions options = {}, SourceLocation where = Here()) const;
  void Click(Point point, const ClickOptions& options = {}, SourceLocation where = Here()) const;
  void DoubleClick(Point point, const ClickOptions& options = {},
                   SourceLocation where = Here()) const;
  void RightClick(Point point, ClickOptions options = {}, SourceLocation where = Here()) const;
  // Presses at the first point, moves through the others and releases at the last.
  void Drag(const std::vector<Point>& path, const ClickOptions& options = {},
            SourceLocation where = Here()) const;
  // Turns the wheel over `point` by so many notches: {0, 3} is three down.
  void Scroll(Point point, Point notches, WaitOptions options = {},
              SourceLocation where = Here()) const;

 private:
  friend struct internal::Access;
  explicit PageMouse(std::shared_ptr<internal::PageSurface> impl) : impl_(std::move(impl)) {}

  std::shared_ptr<internal::PageSurface> impl_;
};

}  // namespace panecheck

#endif  // PANECHECK_PAGE_MOUSE_H_
