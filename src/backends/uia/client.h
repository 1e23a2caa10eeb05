// A client of UI Automation. Each look at a window is one request, which brings its whole tree.
// Once a tree has proved large, it is read level by level, with a sample of each collection.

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
  // A tree without a root if this system has no UI Automation, or it does not know the window or
  // gives up on it.
  Tree Read(HWND window, const ReadOptions& options, const Deadline& deadline);

  // Whether the element is of a tree from Read. The others take only such.
  static bool Made(const Element& element);

  absl::Status Fill(HWND window, const Elements& elements, unsigned details,
                    const Deadline& deadline);
  static absl::StatusOr<bool> Ask(HWND window, Element& element, const Request& request,
                                  const Deadline& deadline);
  std::optional<bool> WouldHit(Element& element, Point point, const Deadline& deadline);

 private:
  struct Automation;
  std::shared_ptr<Automation> automation_;  // Null if there is none.
  std::set<HWND> large_;
  bool tried_ = false;
};

}  // namespace panecheck::internal::win32::uia

#endif  // PANECHECK_SRC_BACKENDS_UIA_CLIENT_H_
