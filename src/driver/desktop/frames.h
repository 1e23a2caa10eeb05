// Parts of a desktop as sources of frames.
#ifndef PANECHECK_SRC_DRIVER_DESKTOP_FRAMES_H_
#define PANECHECK_SRC_DRIVER_DESKTOP_FRAMES_H_

#include <memory>
#include <optional>

#include "src/driver/desktop/windows.h"
#include "src/image/frame_source.h"

namespace panecheck::internal {

// The windows in a picture that the test has asked for count as seen by the test.
enum class CapturedFor { kEvidence, kTest };

// Captures all monitors if `part` is not set.
std::shared_ptr<FrameSource> ScreenFrames(std::shared_ptr<DesktopDriver> desktop,
                                          std::optional<Rect> part,
                                          CapturedFor purpose = CapturedFor::kEvidence);
// This is for the test.
std::shared_ptr<FrameSource> MonitorFrames(std::shared_ptr<DesktopDriver> desktop, int index);
// `part` is relative to the window's top left corner.
std::shared_ptr<FrameSource> WindowFrames(WindowRef window,
                                          std::optional<Rect> part = std::nullopt);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_DESKTOP_FRAMES_H_
