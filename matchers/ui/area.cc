#include "panecheck/area.h"

#include "matchers/core/perform.h"
#include "src/image/frame_source.h"

namespace panecheck {

Image Area::Capture(CaptureOptions options, SourceLocation where) const {
  return *internal::Read("Capture", where, options.timeout,
                         [&](const internal::Deadline& deadline) -> absl::StatusOr<Image> {
                           if (impl_ == nullptr) return internal::EmptyHandle("Area");
                           for (;; impl_->WaitForChange(deadline)) {
                             const absl::StatusOr<internal::Frame> frame =
                                 impl_->Capture(options.include_pointer, deadline);
                             if (frame.ok()) return frame->image;
                             if (!internal::MayPass(frame.status()) || deadline.expired())
                               return frame.status();
                           }
                         });
}

}  // namespace panecheck
