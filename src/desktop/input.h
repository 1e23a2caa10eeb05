// The keyboard and the mouse. Each call returns when the program has taken its events.
#ifndef PANECHECK_SRC_DESKTOP_INPUT_H_
#define PANECHECK_SRC_DESKTOP_INPUT_H_

#include <string>
#include <string_view>
#include <vector>

#include "src/desktop/session.h"

namespace panecheck::internal {

absl::Status TypeText(Session& session, std::string_view text, const Deadline& deadline);
// Selects everything and deletes it.
absl::Status ClearText(Session& session, const Deadline& deadline);
absl::Status PressChord(Session& session, std::string_view chord, const Deadline& deadline);
absl::Status HoldChord(Session& session, std::string_view chord, bool down,
                       const Deadline& deadline);

// Lets go of every key and button. It does not start the desktop.
absl::Status ReleaseEverything(Session& session);

// All points are on the screen.
absl::Status MovePointer(Session& session, Point point, const Deadline& deadline);
absl::Status Click(Session& session, Point point, const Gesture& gesture, const Deadline& deadline);
absl::Status Drag(Session& session, const std::vector<Point>& path, const Gesture& gesture,
                  const Deadline& deadline);
absl::Status HoldButton(Session& session, MouseButton button, bool down, const Deadline& deadline);
absl::Status Scroll(Session& session, Point point, Point notches, const Deadline& deadline);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DESKTOP_INPUT_H_
