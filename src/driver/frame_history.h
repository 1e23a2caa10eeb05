// Remembers how long the latest captures have been unchanged. So a check of a screen that an
// earlier check found steady does not have to wait again.
#ifndef PANECHECK_SRC_DRIVER_FRAME_HISTORY_H_
#define PANECHECK_SRC_DRIVER_FRAME_HISTORY_H_

#include <list>
#include <string>

#include "panecheck/pixels.h"
#include "src/base/deadline.h"

namespace panecheck::internal {

class FrameHistory {
 public:
  // Returns the value for Frame::unchanged_since. `source` identifies what was captured.
  Clock::time_point Add(const std::string& source, const Image& image);

  // Call this after an action, whose effect may not be visible yet.
  void Clear() { entries_.clear(); }

 private:
  struct Entry {
    std::string source;
    Image image = {};
    Clock::time_point seen_at = {};
    Clock::duration unchanged_for = {};
  };
  std::list<Entry> entries_;  // The latest is first.
};

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DRIVER_FRAME_HISTORY_H_
