#include "panecheck/page_mouse.h"

#include "matchers/core/perform.h"
#include "src/backends/chromium/page_surface.h"
#include "src/base/json.h"

namespace panecheck {
namespace {

using internal::Deadline;
using internal::SurfaceInput;
using SharedPage = std::shared_ptr<internal::PageSurface>;

// Moves to the point, and then does `work`.
void ActAt(const SharedPage& page, const char* action, Point point, const Timeout& timeout,
           SourceLocation where,
           const std::function<absl::Status(SurfaceInput&, const Deadline&)>& work) {
  internal::Perform({{action, {internal::ToJson(point)}}, where, timeout},
                    [&](const Deadline& deadline) {
                      if (page == nullptr) return internal::EmptyHandle("Page");
                      PC_RETURN_IF_ERROR(page->input().MovePointer(point, deadline));
                      return work(page->input(), deadline);
                    });
}

void ClickAt(const SharedPage& page, const char* action, Point point, const ClickOptions& options,
             int clicks, SourceLocation where) {
  ActAt(page, action, point, options.timeout, where,
        [&](SurfaceInput& input, const Deadline& deadline) {
          return input.Click(point, {options.button, options.modifiers, clicks}, deadline);
        });
}

}  // namespace

void PageMouse::MoveTo(Point point, WaitOptions options, SourceLocation where) const {
  ActAt(impl_, "MoveTo", point, options.timeout, where,
        [](SurfaceInput&, const Deadline&) { return absl::OkStatus(); });
}

void PageMouse::Click(Point point, const ClickOptions& options, SourceLocation where) const {
  ClickAt(impl_, "Click", point, options, 1, where);
}

void PageMouse::DoubleClick(Point point, const ClickOptions& options, SourceLocation where) const {
  ClickAt(impl_, "DoubleClick", point, options, 2, where);
}

void PageMouse::RightClick(Point point, ClickOptions options, SourceLocation where) const {
  options.button = MouseButton::kRight;
  ClickAt(impl_, "RightClick", point, options, 1, where);
}

void PageMouse::Drag(const std::vector<Point>& path, const ClickOptions& options,
                     SourceLocation where) const {
  ActAt(impl_, "Drag", path.empty() ? Point{} : path[0], options.timeout, where,
        [&](SurfaceInput& input, const Deadline& deadline) {
          if (path.size() < 2) return internal::Invalid("A drag needs at least two points.");
          return input.Drag(path, {options.button, options.modifiers}, deadline);
        });
}

void PageMouse::Scroll(Point point, Point notches, WaitOptions options,
                       SourceLocation where) const {
  ActAt(impl_, "Scroll", point, options.timeout, where,
        [&](SurfaceInput& input, const Deadline& deadline) {
          return input.TurnWheel(point, notches, deadline);
        });
}

}  // namespace panecheck
