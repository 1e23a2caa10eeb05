#include "panecheck/area.h"

#include "matchers/core/perform.h"
#include "src/image/frame_source.h"

namespace panecheck {

Image Area::Capture(CaptureOptions options, SourceLocation where) const {
  return *internal::Read("Capture", where, options.timeout,
                         [&](const internal::Deadline& deadline) -> absl::StatusOr<Image> {
                           if (impl_ == nullptr) return internal::EmptyHandle("Area");
                           PC_ASSIGN_OR_RETURN(
                               const internal::Frame frame, Retry(*impl_, deadline, [&](bool) {
                                 return impl_->Capture(options.include_pointer, deadline);
                               }));
                           return frame.image;
                         });
}

}  // namespace panecheck
