#include "src/driver/frame_history.h"

#include <algorithm>

#include "src/image/marks.h"
#include "src/results/subject.h"

namespace panecheck::internal {

Clock::time_point FrameHistory::Add(const std::string& source, const Image& image) {
  constexpr size_t kMostEntries = 4;
  auto entry = std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& it) { return it.source == source; });
  if (entry == entries_.end()) entry = entries_.insert(entry, {source});
  entries_.splice(entries_.begin(), entries_, entry);
  if (entries_.size() > kMostEntries) entries_.pop_back();

  const Clock::time_point now = Clock::now();
  if (SamePixels(entry->image, image)) {
    // A long gap counts only in part, because a caret may have blinked in it.
    entry->unchanged_for += std::min<Clock::duration>(now - entry->seen_at, kSteadyTime);
  } else {
    entry->image = image.Copy();
    entry->unchanged_for = {};
  }
  entry->seen_at = now;
  return now - entry->unchanged_for;
}

}  // namespace panecheck::internal
