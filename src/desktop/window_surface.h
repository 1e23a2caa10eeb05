#ifndef PANECHECK_SRC_DESKTOP_WINDOW_SURFACE_H_
#define PANECHECK_SRC_DESKTOP_WINDOW_SURFACE_H_

#include "src/desktop/windows.h"
#include "src/ui/search.h"

namespace panecheck::internal {

// The root of a window's elements. Its open menus are among them, and its dialogs are not.
Located RootOf(WindowRef window);

}  // namespace panecheck::internal

#endif  // PANECHECK_SRC_DESKTOP_WINDOW_SURFACE_H_
