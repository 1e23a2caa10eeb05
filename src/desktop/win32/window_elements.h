// The elements of windows: through UI Automation, or where that is absent or gives nothing, through
// window handles and MSAA.

#ifndef PANECHECK_SRC_DESKTOP_WIN32_WINDOW_ELEMENTS_H_
#define PANECHECK_SRC_DESKTOP_WIN32_WINDOW_ELEMENTS_H_

#include <map>
#include <memory>

#include "src/base/win32/api.h"
#include "src/ui/surface.h"

namespace panecheck::internal::win32 {

namespace uia {
class Client;
}  // namespace uia

class WindowElements {
 public:
  WindowElements();
  ElementSource* Of(HWND window);

 private:
  std::shared_ptr<uia::Client> automation_;
  std::map<HWND, std::unique_ptr<ElementSource>> sources_;
};

}  // namespace panecheck::internal::win32

#endif  // PANECHECK_SRC_DESKTOP_WIN32_WINDOW_ELEMENTS_H_
