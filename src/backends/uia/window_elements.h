// Reads the elements of windows through UI Automation. Falls back to window handles and MSAA if UI
// Automation is unavailable or returns nothing.

#ifndef PANECHECK_SRC_BACKENDS_UIA_WINDOW_ELEMENTS_H_
#define PANECHECK_SRC_BACKENDS_UIA_WINDOW_ELEMENTS_H_

#include <map>
#include <memory>

#include "src/base/win32/api.h"
#include "src/driver/desktop/backend.h"
#include "src/driver/surface.h"

namespace panecheck::internal::win32 {

namespace uia {
class Client;
}  // namespace uia

class WindowElements : public Accessibility {
 public:
  WindowElements();
  absl::StatusOr<ElementSource*> ElementsOf(const WindowState& state,
                                            const Deadline& deadline) override;
  std::string QtOf(const WindowState& state) override;

 private:
  std::shared_ptr<uia::Client> automation_;
  std::map<HWND, std::unique_ptr<ElementSource>> sources_;
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_BACKENDS_UIA_WINDOW_ELEMENTS_H_
