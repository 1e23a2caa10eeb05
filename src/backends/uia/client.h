// A UI Automation client. Each read of a window fetches its whole tree in one request. A tree that
// was large before is read level by level, with only the first items of each collection.

#ifndef PANECHECK_SRC_BACKENDS_UIA_CLIENT_H_
#define PANECHECK_SRC_BACKENDS_UIA_CLIENT_H_

#include <memory>
#include <optional>
#include <set>

#include "src/base/win32/api.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32::uia {

class Client {
 public:
  // Returns a tree without a root if the system has no UI Automation, or if UI Automation does not
  // know the window or fails to read it.
  Tree Read(HWND window, const ReadOptions& options, const Deadline& deadline);

  // Whether the element came from Read. The methods below accept only such elements.
  static bool Made(const Element& element);

  absl::Status Fill(HWND window, const Elements& elements, unsigned details,
                    const Deadline& deadline);
  static absl::StatusOr<bool> SendRequest(HWND window, Element& element, const Request& request,
                                          const Deadline& deadline);
  std::optional<bool> WouldHit(Element& element, Point point, const Deadline& deadline);

 private:
  struct Automation;
  std::shared_ptr<Automation> automation_;  // Null if UI Automation is unavailable.
  std::set<HWND> large_;
  bool tried_ = false;
};

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_CLIENT_H_
